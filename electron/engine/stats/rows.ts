import { sharedFloats, sharedInts } from './shared-arrays';

/** Row numbers of a table, from 0. */
export type Rows = Int32Array;

export function allRows(count: number): Rows {
  const rows = sharedInts(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** The numbers below `count` that pass. */
export function rowsWhere(count: number, passes: (row: number) => boolean): Rows {
  const found = new Int32Array(count);
  let length = 0;
  for (let row = 0; row < count; row++) if (passes(row)) found[length++] = row;
  const rows = sharedInts(length);
  rows.set(found.subarray(0, length));
  return rows;
}

/** The values at the rows: in new shared memory, or at the start of `picked`. */
export function gather(values: ArrayLike<number>, rows: Rows, picked = sharedFloats(rows.length)): Float64Array {
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

/** The values of these rows that are not NaN, in an array of their own. */
export function gatherPresent(values: Float64Array, rows: Rows): Float64Array {
  const present = new Float64Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (!Number.isNaN(values[rows[i]])) present[count++] = values[rows[i]];
  return present.subarray(0, count);
}

export function gatherInts(values: ArrayLike<number>, rows: Rows): Int32Array {
  const picked = sharedInts(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}

/** How many of the rows hold each key. */
export function countByKey(keys: Int32Array, rows: ArrayLike<number>, keyCount: number): Int32Array {
  const counts = new Int32Array(keyCount);
  for (let i = 0; i < rows.length; i++) counts[keys[rows[i]]]++;
  return counts;
}

/** For each key below `keyCount`, the places that hold it, ascending. A negative key belongs nowhere. */
export function placesByKey(keys: ArrayLike<number>, keyCount: number): Rows[] {
  const starts = new Int32Array(keyCount + 1);
  for (let i = 0; i < keys.length; i++) if (keys[i] >= 0) starts[keys[i] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const places = sharedInts(starts[keyCount]);
  const next = starts.slice();
  for (let i = 0; i < keys.length; i++) if (keys[i] >= 0) places[next[keys[i]]++] = i;
  return Array.from({ length: keyCount }, (_, key) => places.subarray(starts[key], starts[key + 1]));
}

/** Several lists of rows as one. */
export function joinRows(lists: Rows[]): Rows {
  const joined = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let start = 0;
  for (const list of lists) {
    joined.set(list, start);
    start += list.length;
  }
  return joined;
}
