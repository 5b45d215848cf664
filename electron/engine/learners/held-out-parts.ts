import { randomStream, shuffle } from '../stats/random';
import { allRows, gatherInts, placesByKey, rowsWhere, type Rows } from '../stats/rows';
import type { Job } from './job';

const FOLDS = 5;
/** Folds are fitted only until this many rows have been held out: more would add too little to pay for another fit. */
export const ENOUGH_ROWS = 10_000;

/** One cross-validation fold, as indices into a list of rows: `kept` to train on, and `held` out to test that fit. */
export interface Part {
  kept: Rows;
  held: Rows;
}

/** Each row's unit, numbered by first appearance so that rows elsewhere in the table change nothing. */
export function numberUnits(units: Int32Array | undefined, rows: Rows): { unitOf: Int32Array; count: number } {
  if (!units) return { unitOf: allRows(rows.length), count: rows.length };
  const numbers = new Int32Array(rows.reduce((most, row) => Math.max(most, units[row]), 0) + 1).fill(-1);
  let count = 0;
  const unitOf = rows.map((row) => {
    if (units[row] < 0) return count++;
    if (numbers[units[row]] < 0) numbers[units[row]] = count++;
    return numbers[units[row]];
  });
  return { unitOf, count };
}

/** Five folds that keep each unit whole, or only as many of them as hold ENOUGH_ROWS. None when there is one unit. */
export function heldOutParts({ examples, rows, seed }: Pick<Job, 'examples' | 'rows' | 'seed'>): Part[] {
  const { unitOf, count } = numberUnits(examples.units, rows);
  if (count < 2) return [];
  const ranks = shuffle(allRows(count), randomStream(seed, 'held-out'));
  const foldOf = unitOf.map((unit) => ranks[unit] % FOLDS);
  return placesByKey(foldOf, Math.min(FOLDS, count))
    .slice(0, Math.ceil((FOLDS * ENOUGH_ROWS) / rows.length))
    .map((held, fold) => ({ held, kept: rowsWhere(rows.length, (place) => foldOf[place] !== fold) }));
}

/** The held-out indices of all the folds, one fold after another. */
export function heldPlaces(parts: Part[]): Rows {
  const places = new Int32Array(parts.reduce((sum, { held }) => sum + held.length, 0));
  let filled = 0;
  for (const { held } of parts) {
    places.set(held, filled);
    filled += held.length;
  }
  return places;
}

/** The rows of the table that `heldOutParts` holds out. */
export function heldRows(job: Pick<Job, 'examples' | 'rows' | 'seed'>): Rows {
  return gatherInts(job.rows, heldPlaces(heldOutParts(job)));
}
