import type { Rows } from '../../stats/rows';
import { binCount, byteOf, type Binned, type FeatureBins } from './bins';

/** Where each feature's cells begin in a histogram of them all, padded to a multiple of four features; then its end. */
export function cellStarts(bins: FeatureBins[]): Int32Array {
  const starts = new Int32Array(Math.ceil(bins.length / 4) * 4 + 1);
  for (let feature = 0; feature + 1 < starts.length; feature++) {
    starts[feature + 1] = starts[feature] + (feature < bins.length ? binCount(bins[feature]) : 1);
  }
  return starts;
}

/** A run of `order`, with every row's packed amount. */
export interface Run {
  order: Rows;
  packed: Float64Array;
  start: number;
  end: number;
}

const BENCH_CELLS = 16_384;
const CHUNK_ROWS = 2048;

// The compiler knows where a module's own arrays are and how long, and a masked index needs no check against that.
// Counting in these and copying the result is about twice as fast as counting in place.
const bench = new Float64Array(BENCH_CELLS);
const chunkRows = new Int32Array(CHUNK_ROWS);
const chunkAmounts = new Float64Array(CHUNK_ROWS);

function loadChunk({ order, packed }: Run, start: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const row = order[start + i];
    chunkRows[i & (CHUNK_ROWS - 1)] = row;
    chunkAmounts[i & (CHUNK_ROWS - 1)] = packed[row];
  }
}

/** The words are little-endian, as all our platforms are. */
function countFour(words: Int32Array, starts: Int32Array, feature: number, base: number, count: number): void {
  const a = starts[feature] - base;
  const b = starts[feature + 1] - base;
  const c = starts[feature + 2] - base;
  const d = starts[feature + 3] - base;
  for (let i = 0; i < count; i++) {
    const word = words[chunkRows[i & (CHUNK_ROWS - 1)]];
    const amount = chunkAmounts[i & (CHUNK_ROWS - 1)];
    bench[(a + (word & 255)) & (BENCH_CELLS - 1)] += amount;
    bench[(b + ((word >> 8) & 255)) & (BENCH_CELLS - 1)] += amount;
    bench[(c + ((word >> 16) & 255)) & (BENCH_CELLS - 1)] += amount;
    bench[(d + (word >>> 24)) & (BENCH_CELLS - 1)] += amount;
  }
}

/** The words of each four features. */
export function wordsOf({ bytes, rows }: Binned): Int32Array[] {
  return Array.from(
    { length: bytes.length / 4 / rows },
    (_, four) => new Int32Array(bytes.buffer, four * rows * 4, rows),
  );
}

/** The histogram of every feature, as many at a time as fit on the bench. */
export function countAll(cells: Float64Array, starts: Int32Array, words: Int32Array[], run: Run): void {
  for (let first = 0, last = 0; first < words.length; first = last) {
    const base = starts[4 * first];
    while (last < words.length && starts[4 * last + 4] - base <= BENCH_CELLS) last++;
    const used = bench.subarray(0, starts[4 * last] - base).fill(0);
    for (let start = run.start; start < run.end; start += CHUNK_ROWS) {
      const count = Math.min(CHUNK_ROWS, run.end - start);
      loadChunk(run, start, count);
      for (let four = first; four < last; four++) countFour(words[four], starts, 4 * four, base, count);
    }
    cells.set(used, base);
  }
}

export function countOne(cells: Float64Array, starts: Int32Array, feature: number, binned: Binned, run: Run): void {
  const { order, packed, end } = run;
  const { bytes } = binned;
  const first = byteOf(feature, binned.rows);
  const cell = starts[feature];
  const bins = starts[feature + 1] - cell;
  for (let bin = 0; bin < bins; bin++) bench[bin & 255] = 0;
  for (let i = run.start; i < end; i++) {
    const row = order[i];
    bench[bytes[(first + (row << 2)) | 0]] += packed[row];
  }
  for (let bin = 0; bin < bins; bin++) cells[cell + bin] = bench[bin & 255];
}

export function subtract(cells: Float64Array, part: Float64Array): void {
  for (let i = 0; i < cells.length; i++) cells[i] -= part[i];
}
