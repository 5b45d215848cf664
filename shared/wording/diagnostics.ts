/** What drift is tested in, besides the table's columns. */
export const DRIFT_SUBJECTS = { output: 'Model output', score: 'Scores' };

/** A slice of rows, by its least and largest value as written. */
export function sliceLabel(least: string, most: string): string {
  return least === most ? least : `${least} to ${most}`;
}
