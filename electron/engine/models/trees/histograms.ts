import type { Rows } from '../../table/rows';
import { binCount, byteOf, type Binned, type FeatureBins } from './bins';

/** Where each feature's cells begin in a histogram of them all, padded to a multiple of four features; then its end. */
export function cellStarts(bins: FeatureBins[]): Int32Array {
  const starts = new Int32Array(Math.ceil(bins.length / 4) * 4 + 1);
  for (let feature = 0; feature + 1 < starts.length; feature++) {
    starts[feature + 1] = starts[feature] + (feature < bins.length ? binCount(bins[feature]) : 1);
  }
  return starts;
}

/** A run of rows. `amounts[i]` belongs to `order[i]`. */
export interface Run {
  order: Rows;
  amounts: Float64Array;
  start: number;
  end: number;
}

// `| 0` spares the compiler a check for overflow at each sum. The words are little-endian, as all our platforms are.
function countFour(cells: Float64Array, starts: Int32Array, feature: number, words: Int32Array, run: Run): void {
  const { order, amounts, end } = run;
  const a = starts[feature];
  const b = starts[feature + 1];
  const c = starts[feature + 2];
  const d = starts[feature + 3];
  for (let i = run.start; i < end; i++) {
    const word = words[order[i]];
    const amount = amounts[i];
    cells[(a + (word & 255)) | 0] += amount;
    cells[(b + ((word >> 8) & 255)) | 0] += amount;
    cells[(c + ((word >> 16) & 255)) | 0] += amount;
    cells[(d + (word >>> 24)) | 0] += amount;
  }
}

/** The words of each four features. */
export function wordsOf({ bytes, rows }: Binned): Int32Array[] {
  return Array.from(
    { length: bytes.length / 4 / rows },
    (_, four) => new Int32Array(bytes.buffer, four * rows * 4, rows),
  );
}

export function countAll(cells: Float64Array, starts: Int32Array, words: Int32Array[], run: Run): void {
  cells.fill(0);
  for (let four = 0; four < words.length; four++) countFour(cells, starts, 4 * four, words[four], run);
}

export function countOne(cells: Float64Array, starts: Int32Array, feature: number, binned: Binned, run: Run): void {
  const { order, amounts, end } = run;
  const { bytes } = binned;
  const first = byteOf(feature, binned.rows);
  const cell = starts[feature];
  for (let i = cell, last = starts[feature + 1]; i < last; i++) cells[i] = 0;
  for (let i = run.start; i < end; i++) cells[(cell + bytes[(first + (order[i] << 2)) | 0]) | 0] += amounts[i];
}

export function subtract(cells: Float64Array, part: Float64Array): void {
  for (let i = 0; i < cells.length; i++) cells[i] -= part[i];
}
