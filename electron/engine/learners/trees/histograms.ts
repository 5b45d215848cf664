import type { Rows } from '../../stats/rows';
import { binCount, byteOf, type Binned, type FeatureBins } from './bins';

/**
 * All features share one histogram array. This gives where each feature's bins start in it, and lastly its length. The
 * features are padded to a multiple of four.
 */
export function binStarts(bins: FeatureBins[]): Int32Array {
  const starts = new Int32Array(Math.ceil(bins.length / 4) * 4 + 1);
  for (let feature = 0; feature + 1 < starts.length; feature++) {
    starts[feature + 1] = starts[feature] + (feature < bins.length ? binCount(bins[feature]) : 1);
  }
  return starts;
}

/** A node's rows, which are `order[start]` to `order[end − 1]`, and the packed gradients of all rows. */
export interface RowRange {
  order: Rows;
  packed: Float64Array;
  start: number;
  end: number;
}

const SCRATCH_BINS = 16_384;
const CHUNK_ROWS = 2048;

// V8 knows the address and length of a module's constant arrays, and skips the bounds check on an index that is masked
// to that length. Summing in these and copying the result is about twice as fast as summing in place.
const scratch = new Float64Array(SCRATCH_BINS);
const chunkRows = new Int32Array(CHUNK_ROWS);
const chunkAmounts = new Float64Array(CHUNK_ROWS);

function loadChunk({ order, packed }: RowRange, start: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const row = order[start + i];
    chunkRows[i & (CHUNK_ROWS - 1)] = row;
    chunkAmounts[i & (CHUNK_ROWS - 1)] = packed[row];
  }
}

/** Each word holds one row's bins of four features, lowest byte first: all our platforms are little-endian. */
function addFourFeatures(words: Int32Array, starts: Int32Array, feature: number, base: number, count: number): void {
  const a = starts[feature] - base;
  const b = starts[feature + 1] - base;
  const c = starts[feature + 2] - base;
  const d = starts[feature + 3] - base;
  for (let i = 0; i < count; i++) {
    const word = words[chunkRows[i & (CHUNK_ROWS - 1)]];
    const amount = chunkAmounts[i & (CHUNK_ROWS - 1)];
    scratch[(a + (word & 255)) & (SCRATCH_BINS - 1)] += amount;
    scratch[(b + ((word >> 8) & 255)) & (SCRATCH_BINS - 1)] += amount;
    scratch[(c + ((word >> 16) & 255)) & (SCRATCH_BINS - 1)] += amount;
    scratch[(d + (word >>> 24)) & (SCRATCH_BINS - 1)] += amount;
  }
}

/** For each group of four features, its bins as one 32-bit word for each row. */
export function wordsOf({ bytes, rows }: Binned): Int32Array[] {
  return Array.from(
    { length: bytes.length / 4 / rows },
    (_, four) => new Int32Array(bytes.buffer, four * rows * 4, rows),
  );
}

/** Sums the range's packed gradients in every bin of every feature, as many features at a time as fit in `scratch`. */
export function buildHistograms(
  histogram: Float64Array,
  starts: Int32Array,
  words: Int32Array[],
  range: RowRange,
): void {
  for (let first = 0, last = 0; first < words.length; first = last) {
    const base = starts[4 * first];
    while (last < words.length && starts[4 * last + 4] - base <= SCRATCH_BINS) last++;
    const used = scratch.subarray(0, starts[4 * last] - base).fill(0);
    for (let start = range.start; start < range.end; start += CHUNK_ROWS) {
      const count = Math.min(CHUNK_ROWS, range.end - start);
      loadChunk(range, start, count);
      for (let four = first; four < last; four++) addFourFeatures(words[four], starts, 4 * four, base, count);
    }
    histogram.set(used, base);
  }
}

/** The same for one feature. The other features' bins are left as they are. */
export function buildHistogram(
  histogram: Float64Array,
  starts: Int32Array,
  feature: number,
  binned: Binned,
  range: RowRange,
): void {
  const { order, packed, end } = range;
  const { bytes } = binned;
  const first = byteOf(feature, binned.rows);
  const firstBin = starts[feature];
  const bins = starts[feature + 1] - firstBin;
  for (let bin = 0; bin < bins; bin++) scratch[bin & 255] = 0;
  for (let i = range.start; i < end; i++) {
    const row = order[i];
    scratch[bytes[(first + (row << 2)) | 0]] += packed[row];
  }
  for (let bin = 0; bin < bins; bin++) histogram[firstBin + bin] = scratch[bin & 255];
}

export function subtract(histogram: Float64Array, part: Float64Array): void {
  for (let i = 0; i < histogram.length; i++) histogram[i] -= part[i];
}
