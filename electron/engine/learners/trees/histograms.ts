import type { Rows } from '../../stats/rows';
import { type Kernel, kernelOf, layOut } from '../../stats/simd/kernel';
import { binCount, type Binned, type FeatureBins } from './bins';
import bytes from './histograms.as?assembly';
import type { GrowingTrees } from './trees';

interface Loops {
  addRows(
    histogramAt: number,
    startsAt: number,
    binsAt: number,
    width: number,
    amountsAt: number,
    rowsAt: number,
    count: number,
    chunkAt: number,
  ): void;
  partition(columnAt: number, sidesAt: number, rowsAt: number, count: number, spareAt: number): number;
  subtract(wholeAt: number, partAt: number, count: number): void;
  bestCut(
    binsAt: number,
    count: number,
    alreadyLeft: number,
    total: number,
    unit: number,
    leastWeight: number,
    penalty: number,
    bestAt: number,
  ): number;
}

const kernelWithRoom = kernelOf<Loops>(bytes);

/** What a cut must beat, and what its score is made from. Sums are packed as in `PackedGradients`. */
export interface CutScoring {
  unit: number;
  /** The packed sum over the node's rows. */
  total: number;
  leastWeight: number;
  /** The L2 penalty: it is added to each side's weight, so that a split of few rows gains less. */
  penalty: number;
  /** Σ gradient² / weight over both sides of the best split. It starts as the unsplit node's. */
  score: number;
}

/** A category's levels are put in order in this many places at the front of `sums`. */
const ORDERED_PLACES = 256;
const CHUNK_BYTES = 4096;

/** Where each feature's bins start in a histogram, and lastly its length. Features are padded to a multiple of four. */
export function binStarts(bins: FeatureBins[]): Int32Array {
  const starts = new Int32Array(Math.ceil(bins.length / 4) * 4 + 1);
  for (let feature = 0; feature + 1 < starts.length; feature++) {
    starts[feature + 1] = starts[feature] + (feature < bins.length ? binCount(bins[feature]) : 1);
  }
  return starts;
}

/**
 * Sums packed gradients by bin, and finds the best cut of those sums. A histogram is known by where it starts in `sums`.
 * A thread has one kernel, so a new instance invalidates the last.
 */
export class Histograms {
  readonly sums: Float64Array;
  /** A node's rows are a range of this. */
  readonly order: Rows;
  /** Each row's packed gradient. */
  readonly packed: Float64Array;
  private readonly kernel: Kernel<Loops>;
  private readonly at: Record<'sums' | 'starts' | 'byRow' | 'byFeature' | 'sides' | 'chunk' | 'best', number>;
  private readonly best: Float64Array;
  private readonly sides: Uint8Array;
  private readonly length: number;
  private readonly spare: number[];

  /** With more than one histogram `kept` the bins are copied in, which `fill` and `partition` need. */
  constructor(
    private readonly starts: Int32Array,
    private readonly binned: Binned,
    kept: number,
    orderLength: number,
  ) {
    const width = starts.length - 1;
    this.length = 2 * Math.ceil(starts[width] / 2);
    const sumCount = ORDERED_PLACES + kept * this.length;
    const [at, room] = layOut({
      sums: 8 * sumCount,
      starts: starts.byteLength,
      chunk: CHUNK_BYTES,
      best: 8,
      sides: 256,
      order: 4 * orderLength,
      packed: 8 * binned.rows,
      byRow: kept > 1 ? width * binned.rows : 0,
      byFeature: kept > 1 ? binned.bytes.length : 0,
    });
    this.at = at;
    this.kernel = kernelWithRoom(room);
    const { buffer } = this.kernel.memory;
    this.sums = new Float64Array(buffer, at.sums, sumCount);
    this.best = new Float64Array(buffer, at.best, 1);
    this.order = new Int32Array(buffer, at.order, orderLength);
    this.packed = new Float64Array(buffer, at.packed, binned.rows);
    this.spare = Array.from({ length: kept }, (_, i) => ORDERED_PLACES + i * this.length).reverse();
    new Int32Array(buffer, at.starts).set(starts);
    this.sides = new Uint8Array(buffer, at.sides, 256);
    if (kept === 1) return;
    writeByRow(binned, new Uint8Array(buffer, at.byRow, width * binned.rows), width);
    new Uint8Array(buffer).set(binned.bytes, at.byFeature);
  }

  take(): number {
    return this.spare.pop()!;
  }

  giveBack(histogram: number): void {
    this.spare.push(histogram);
  }

  /** Sums rows `order[start]` to `order[end − 1]` in the bins of every feature. */
  fill(histogram: number, start: number, end: number): void {
    const { at, order, packed, starts } = this;
    this.sums.fill(0, histogram, histogram + this.length);
    const [histogramAt, rowsAt] = [at.sums + 8 * histogram, order.byteOffset + 4 * start];
    const width = starts.length - 1;
    this.kernel.addRows(histogramAt, at.starts, at.byRow, width, packed.byteOffset, rowsAt, end - start, at.chunk);
  }

  /** The same for one feature. The other features' bins are left as they are. */
  fillFeature(histogram: number, feature: number, start: number, end: number): void {
    const { order, packed, sums, starts } = this;
    const { bytes, rows } = this.binned;
    const column = feature * rows;
    const first = histogram + starts[feature];
    for (let bin = histogram + starts[feature + 1] - 1; bin >= first; bin--) sums[bin] = 0;
    for (let i = start; i < end; i++) {
      const row = order[i];
      sums[(first + bytes[(column + row) | 0]) | 0] += packed[row];
    }
  }

  /** Does what `partitionAt` does to a range of `order`, in half the time. */
  partition({ nodes, masks }: GrowingTrees, node: number, start: number, end: number): number {
    const { at, order, sides } = this;
    const [feature, rule] = [nodes[node], nodes[node + 1]];
    if (rule < 0) for (let bin = 0; bin < 256; bin++) sides[bin] = (masks[~rule + (bin >> 5)] >> bin) & 1;
    else sides.fill(0).fill(1, (rule >> 1) + 1)[0] = rule & 1;
    const [rowsAt, spareAt] = [order.byteOffset + 4 * start, order.byteOffset + order.byteLength / 2];
    const columnAt = at.byFeature + feature * this.binned.rows;
    return start + this.kernel.partition(columnAt, at.sides, rowsAt, end - start, spareAt);
  }

  subtract(whole: number, part: number): void {
    this.kernel.subtract(this.at.sums + 8 * whole, this.at.sums + 8 * part, this.length);
  }

  /**
   * Tries a cut after each of `sums[from]` to `sums[to − 1]`. Returns the place of the best and keeps its score, or
   * returns −1 if none beats `scoring.score`.
   */
  bestCut(scoring: CutScoring, from: number, to: number, alreadyLeft: number): number {
    const { total, unit, leastWeight, penalty } = scoring;
    const { at, best, kernel } = this;
    best[0] = scoring.score;
    const bin = kernel.bestCut(at.sums + 8 * from, to - from, alreadyLeft, total, unit, leastWeight, penalty, at.best);
    if (bin < 0) return -1;
    scoring.score = best[0];
    return from + bin;
  }
}

/** Copies the bins so that each row's are side by side: a scattered row then costs one read from memory. */
function writeByRow({ bytes, rows }: Binned, byRow: Uint8Array, width: number): void {
  const features = bytes.length / rows;
  byRow.fill(0);
  for (let row = 0; row < rows; row++) {
    for (let feature = 0; feature < features; feature++) byRow[row * width + feature] = bytes[feature * rows + row];
  }
}
