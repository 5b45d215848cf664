import { MASK_SIZE } from './trees';

/** The search for one node's best split, and the best found so far. Sums are packed as in `PackedGradients`. */
export interface SplitSearch {
  unit: number;
  /** The packed sum over the node's rows. */
  total: number;
  leastWeight: number;
  /** The L2 penalty: it is added to each side's weight, so that a split of few rows gains less. */
  penalty: number;
  /** Σ gradient² / weight over both sides of the best split. It starts as the unsplit node's. */
  score: number;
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

/**
 * Tries a split after each bin from `from` to `to` − 1. Returns the bin of the best, or −1 if none beats
 * `search.score`.
 */
function scan(search: SplitSearch, histogram: Float64Array, from: number, to: number, alreadyLeft: number): number {
  const { unit, total, leastWeight, penalty } = search;
  const perUnit = 1 / unit;
  const totalWeight = weightOf(total, unit);
  const totalGradient = total - totalWeight * unit;
  let best = search.score;
  let bestBin = -1;
  let left = alreadyLeft;
  for (let bin = from; bin < to; bin++) {
    left += histogram[bin];
    const weight = Math.floor(left * perUnit + 0.5);
    if (weight < leastWeight) continue;
    if (totalWeight - weight < leastWeight) break;
    const gradient = left - weight * unit;
    const other = totalGradient - gradient;
    const leftWeight = weight + penalty;
    const rightWeight = totalWeight - weight + penalty;
    const score = (gradient * gradient * rightWeight + other * other * leftWeight) / (leftWeight * rightWeight);
    if (score > best) {
      best = score;
      bestBin = bin;
    }
  }
  search.score = best;
  return bestBin;
}

function sumOf(histogram: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let bin = from; bin < to; bin++) sum += histogram[bin];
  return sum;
}

function keepNumber(
  search: SplitSearch,
  feature: number,
  histogram: Float64Array,
  first: number,
  last: number,
  missingRight: boolean,
): void {
  // If this node has no rows in the next bins, the cut goes halfway across that gap.
  let next = last + 1;
  while (last > first && histogram[next] === 0) next++;
  search.feature = feature;
  search.rule = 2 * (((last + next - 1) >> 1) - first) + Number(missingRight);
  search.mask = undefined;
}

/** Tries every cut of a number, with missing values on either side. Its bins are `first`…`end` − 1, missing first. */
export function tryNumber(
  search: SplitSearch,
  feature: number,
  histogram: Float64Array,
  first: number,
  end: number,
): void {
  const last = scan(search, histogram, first, end - 1, 0);
  if (histogram[first] === 0) {
    // No row here has a missing value, so one that is met in prediction goes to the heavier side.
    if (last >= 0)
      keepNumber(search, feature, histogram, first, last, 2 * sumOf(histogram, first, last + 1) < search.total);
    return;
  }
  if (last >= 0) keepNumber(search, feature, histogram, first, last, false);
  const lastWithout = scan(search, histogram, first + 1, end - 1, 0);
  if (lastWithout >= 0) keepNumber(search, feature, histogram, first, lastWithout, true);
}

/** Tries one cut of a number, at `share` of the way across the bins that leave enough weight on both sides. */
export function tryNumberAt(
  share: number,
  search: SplitSearch,
  feature: number,
  histogram: Float64Array,
  first: number,
  end: number,
): void {
  const least = (search.leastWeight - 0.5) * search.unit;
  const missing = histogram[first];
  let low = first;
  let high = end - 1;
  for (let left = missing; left < least && low < high;) left += histogram[++low];
  for (let right = histogram[high]; right < least && low < high;) right += histogram[--high];
  if (low >= high) return;
  const last = low + Math.floor(share * (high - low));
  const before = sumOf(histogram, first, last);
  if (scan(search, histogram, last, last + 1, before) >= 0) {
    keepNumber(search, feature, histogram, first, last, missing === 0 && 2 * (before + histogram[last]) < search.total);
  }
  if (missing !== 0 && last > first && scan(search, histogram, last, last + 1, before - missing) >= 0) {
    keepNumber(search, feature, histogram, first, last, true);
  }
}

const sortedBins = new Int32Array(256);
const sortedMeans = new Float64Array(256);
const sortedSums = new Float64Array(256);

/** Sorts the levels that have enough weight by their mean gradient, shrunk toward the node's. Returns their number. */
function sortLevels(
  { unit, total, leastWeight }: SplitSearch,
  histogram: Float64Array,
  first: number,
  end: number,
): number {
  const nodeMean = total / weightOf(total, unit);
  let count = 0;
  for (let bin = first; bin < end; bin++) {
    const weight = weightOf(histogram[bin], unit);
    if (2 * weight < leastWeight) continue;
    const mean = (histogram[bin] - weight * nodeMean) / (weight + leastWeight);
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
  histogram: Float64Array,
  first: number,
  end: number,
): void {
  const count = sortLevels(search, histogram, first, end);
  for (let place = 0; place < count; place++) sortedSums[place] = histogram[first + sortedBins[place]];
  const common = sumOf(sortedSums, 0, count);
  let middle = 0;
  for (let left = sortedSums[0]; middle < count - 1 && 2 * left < common;) left += sortedSums[++middle];
  // The level at the weighted median is on the heavier side of every cut, so the rare levels are added to it.
  sortedSums[middle] += search.total - common;
  const last = scan(search, sortedSums, 0, count - 1, 0);
  if (last < 0) return;
  const heavierRight = last < middle;
  const mask = new Array<number>(MASK_SIZE).fill(heavierRight ? -1 : 0);
  for (let place = 0; place < count; place++) {
    if (place > last !== heavierRight) mask[sortedBins[place] >> 5] ^= 1 << sortedBins[place];
  }
  search.feature = feature;
  search.mask = mask;
}
