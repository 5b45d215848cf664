import { MASK_SIZE } from './trees';

/** The search for one node's split, in the whole numbers of a `Tally`, with the best found so far. */
export interface SplitSearch {
  unit: number;
  /** The node's packed sum. */
  total: number;
  leastWeight: number;
  /** Added to each side's weight, to shrink what few rows say. */
  penalty: number;
  /** Σ gradient² / weight over both sides; to begin with, over the unsplit node. */
  score: number;
  /** −1 until a split is found. */
  feature: number;
  /** For a number. */
  rule: number;
  /** For a category. */
  mask: number[] | undefined;
}

export function weightOf(packed: number, unit: number): number {
  return Math.floor(packed / unit + 0.5);
}

/** Moves cells `from`…`to` − 1 to the left in turn. Returns the last one moved in a new best split, or −1. */
function scan(search: SplitSearch, cells: Float64Array, from: number, to: number, alreadyLeft: number): number {
  const { unit, total, leastWeight, penalty } = search;
  const perUnit = 1 / unit;
  const totalWeight = weightOf(total, unit);
  const totalGradient = total - totalWeight * unit;
  let best = search.score;
  let bestCell = -1;
  let left = alreadyLeft;
  for (let cell = from; cell < to; cell++) {
    left += cells[cell];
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
      bestCell = cell;
    }
  }
  search.score = best;
  return bestCell;
}

function sumOf(cells: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let cell = from; cell < to; cell++) sum += cells[cell];
  return sum;
}

function keepNumber(
  search: SplitSearch,
  feature: number,
  cells: Float64Array,
  first: number,
  last: number,
  missingRight: boolean,
): void {
  // The cut goes in the middle of any bins that are empty here.
  let next = last + 1;
  while (last > first && cells[next] === 0) next++;
  search.feature = feature;
  search.rule = 2 * (((last + next - 1) >> 1) - first) + Number(missingRight);
  search.mask = undefined;
}

/** Tries every cut of a number, whose cells are `first`…`end` − 1, with missing values on either side. */
export function tryNumber(search: SplitSearch, feature: number, cells: Float64Array, first: number, end: number): void {
  const last = scan(search, cells, first, end - 1, 0);
  if (cells[first] === 0) {
    // With no missing value to learn from, a later one follows most rows.
    if (last >= 0) keepNumber(search, feature, cells, first, last, 2 * sumOf(cells, first, last + 1) < search.total);
    return;
  }
  if (last >= 0) keepNumber(search, feature, cells, first, last, false);
  const lastWithout = scan(search, cells, first + 1, end - 1, 0);
  if (lastWithout >= 0) keepNumber(search, feature, cells, first, lastWithout, true);
}

/** Tries one cut of a number, at `share` of the way across the bins that leave enough weight on both sides. */
export function tryNumberAt(
  share: number,
  search: SplitSearch,
  feature: number,
  cells: Float64Array,
  first: number,
  end: number,
): void {
  const least = (search.leastWeight - 0.5) * search.unit;
  const missing = cells[first];
  let low = first;
  let high = end - 1;
  for (let left = missing; left < least && low < high;) left += cells[++low];
  for (let right = cells[high]; right < least && low < high;) right += cells[--high];
  if (low >= high) return;
  const last = low + Math.floor(share * (high - low));
  const before = sumOf(cells, first, last);
  if (scan(search, cells, last, last + 1, before) >= 0) {
    keepNumber(search, feature, cells, first, last, missing === 0 && 2 * (before + cells[last]) < search.total);
  }
  if (missing !== 0 && last > first && scan(search, cells, last, last + 1, before - missing) >= 0) {
    keepNumber(search, feature, cells, first, last, true);
  }
}

const sortedBins = new Int32Array(256);
const sortedMeans = new Float64Array(256);
const sortedCells = new Float64Array(256);

/** Orders the levels with enough weight by their shrunk mean gradient, and returns how many there are. */
function sortLevels(
  { unit, total, leastWeight }: SplitSearch,
  cells: Float64Array,
  first: number,
  end: number,
): number {
  const nodeMean = total / weightOf(total, unit);
  let count = 0;
  for (let cell = first; cell < end; cell++) {
    const weight = weightOf(cells[cell], unit);
    if (2 * weight < leastWeight) continue;
    const mean = (cells[cell] - weight * nodeMean) / (weight + leastWeight);
    let place = count++;
    for (; place > 0 && sortedMeans[place - 1] > mean; place--) {
      sortedMeans[place] = sortedMeans[place - 1];
      sortedBins[place] = sortedBins[place - 1];
    }
    sortedMeans[place] = mean;
    sortedBins[place] = cell - first;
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
  cells: Float64Array,
  first: number,
  end: number,
): void {
  const count = sortLevels(search, cells, first, end);
  for (let place = 0; place < count; place++) sortedCells[place] = cells[first + sortedBins[place]];
  const common = sumOf(sortedCells, 0, count);
  let middle = 0;
  for (let left = sortedCells[0]; middle < count - 1 && 2 * left < common;) left += sortedCells[++middle];
  // The level at the weighted middle is on the heavier side of every cut.
  sortedCells[middle] += search.total - common;
  const last = scan(search, sortedCells, 0, count - 1, 0);
  if (last < 0) return;
  const heavierRight = last < middle;
  const mask = new Array<number>(MASK_SIZE).fill(heavierRight ? -1 : 0);
  for (let place = 0; place < count; place++) {
    if (place > last !== heavierRight) mask[sortedBins[place] >> 5] ^= 1 << sortedBins[place];
  }
  search.feature = feature;
  search.mask = mask;
}
