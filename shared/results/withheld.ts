/**
 * Stands for a count that `minCell` hides. Any sum or share made from it is hidden too. JSON writes it as null, and a
 * table as a dash.
 */
export const WITHHELD = NaN;

export function isWithheld(count: number): boolean {
  return Number.isNaN(count);
}
