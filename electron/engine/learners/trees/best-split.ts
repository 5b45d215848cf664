import type { CutScoring, Histograms } from './histograms';
import { MASK_SIZE } from './trees';

/** The search for one node's best split, and the best found so far. */
export interface SplitSearch extends CutScoring {
  /** −1 until a split is found. */
  feature: number;
  /** The best split, if it is of a number: see `Trees.nodes`. */
  rule: number;
  /** The best split, if it is of a category: see `Trees.masks`. */
  mask: number[] | undefined;
}

export function weightOf(packed: number, unit: number): number {
  return Math.floor(packed / unit + 0.5);
}

function sumOf(sums: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let bin = from; bin < to; bin++) sum += sums[bin];
  return sum;
}

function keepNumber(
  search: SplitSearch,
  feature: number,
  sums: Float64Array,
  first: number,
  last: number,
  missingRight: boolean,
): void {
  // If this node has no rows in the next bins, the cut goes halfway across that gap.
  let next = last + 1;
  while (last > first && sums[next] === 0) next++;
  search.feature = feature;
  search.rule = 2 * (((last + next - 1) >> 1) - first) + Number(missingRight);
  search.mask = undefined;
}

/** Tries every cut of a number, with missing values on either side. Its bins are `first`…`end` − 1, missing first. */
export function tryNumber(
  search: SplitSearch,
  feature: number,
  histograms: Histograms,
  first: number,
  end: number,
): void {
  const { sums } = histograms;
  const last = histograms.bestCut(search, first, end - 1, 0);
  if (sums[first] === 0) {
    // No row here has a missing value, so one that is met in prediction goes to the heavier side.
    if (last >= 0) keepNumber(search, feature, sums, first, last, 2 * sumOf(sums, first, last + 1) < search.total);
    return;
  }
  if (last >= 0) keepNumber(search, feature, sums, first, last, false);
  const lastWithout = histograms.bestCut(search, first + 1, end - 1, 0);
  if (lastWithout >= 0) keepNumber(search, feature, sums, first, lastWithout, true);
}

/** Tries one cut of a number, at `share` of the way across the bins that leave enough weight on both sides. */
export function tryNumberAt(
  share: number,
  search: SplitSearch,
  feature: number,
  histograms: Histograms,
  first: number,
  end: number,
): void {
  const { sums } = histograms;
  const least = (search.leastWeight - 0.5) * search.unit;
  const missing = sums[first];
  let low = first;
  let high = end - 1;
  for (let left = missing; left < least && low < high;) left += sums[++low];
  for (let right = sums[high]; right < least && low < high;) right += sums[--high];
  if (low >= high) return;
  const last = low + Math.floor(share * (high - low));
  const before = sumOf(sums, first, last);
  if (histograms.bestCut(search, last, last + 1, before) >= 0) {
    keepNumber(search, feature, sums, first, last, missing === 0 && 2 * (before + sums[last]) < search.total);
  }
  if (missing !== 0 && last > first && histograms.bestCut(search, last, last + 1, before - missing) >= 0) {
    keepNumber(search, feature, sums, first, last, true);
  }
}

const sortedBins = new Int32Array(256);
const sortedMeans = new Float64Array(256);

/** Sorts the levels that have enough weight by their mean gradient, shrunk toward the node's. Returns their number. */
function sortLevels({ unit, total, leastWeight }: SplitSearch, sums: Float64Array, first: number, end: number): number {
  const nodeMean = total / weightOf(total, unit);
  let count = 0;
  for (let bin = first; bin < end; bin++) {
    const weight = weightOf(sums[bin], unit);
    if (2 * weight < leastWeight) continue;
    const mean = (sums[bin] - weight * nodeMean) / (weight + leastWeight);
    let place = count++;
    for (; place > 0 && sortedMeans[place - 1] > mean; place--) {
      sortedMeans[place] = sortedMeans[place - 1];
      sortedBins[place] = sortedBins[place - 1];
    }
    sortedMeans[place] = mean;
    sortedBins[place] = bin - first;
  }
  return count;
}

/**
 * Tries the cuts of a category's levels in order of their means, among which is the best of all subsets (Fisher 1958).
 * Rare levels are too noisy to order: they go together, as do unseen ones, with the heavier side.
 */
export function tryCategory(
  search: SplitSearch,
  feature: number,
  histograms: Histograms,
  first: number,
  end: number,
): void {
  const { sums } = histograms;
  const count = sortLevels(search, sums, first, end);
  // The front of `sums` is kept free for this.
  for (let place = 0; place < count; place++) sums[place] = sums[first + sortedBins[place]];
  const common = sumOf(sums, 0, count);
  let middle = 0;
  for (let left = sums[0]; middle < count - 1 && 2 * left < common;) left += sums[++middle];
  // The level at the weighted median is on the heavier side of every cut, so the rare levels are added to it.
  sums[middle] += search.total - common;
  const last = histograms.bestCut(search, 0, count - 1, 0);
  if (last < 0) return;
  const heavierRight = last < middle;
  const mask = new Array<number>(MASK_SIZE).fill(heavierRight ? -1 : 0);
  for (let place = 0; place < count; place++) {
    if (place > last !== heavierRight) mask[sortedBins[place] >> 5] ^= 1 << sortedBins[place];
  }
  search.feature = feature;
  search.mask = mask;
}
