import type { Rows } from '../stats/rows';

/**
 * The commonest codes of a category on these rows. Ties go to the first to appear, since the order of codes depends on
 * rows that a fit must not see.
 */
export function commonLevels(column: Float64Array, rows: Rows, most: number): { code: number; count: number }[] {
  const counts = new Map<number, number>();
  for (let i = 0; i < rows.length; i++) {
    const code = column[rows[i]];
    if (code >= 0) counts.set(code, (counts.get(code) ?? 0) + 1);
  }
  return Array.from(counts, ([code, count]) => ({ code, count }))
    .sort((a, b) => b.count - a.count)
    .slice(0, most);
}

/** For each code up to the largest, 1 + its place among `codes`, or 0. At most 255 codes. */
export function placesOfCodes(codes: readonly number[]): Uint8Array {
  const places = new Uint8Array(Math.max(-1, ...codes) + 1);
  codes.forEach((code, place) => (places[code] = place + 1));
  return places;
}
