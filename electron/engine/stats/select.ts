import { scramble } from './random';

/**
 * Partitions a range about the pivot, and returns where the values that are not below it begin. It has no branch on the
 * values, which a processor would mispredict half the time.
 */
function moveBelowFirst(values: Float64Array, first: number, last: number, pivot: number): number {
  let split = first;
  for (let i = first; i <= last; i++) {
    const value = values[i];
    values[i] = values[split];
    values[split] = value;
    split += +(value < pivot);
  }
  return split;
}

function moveTiesFirst(values: Float64Array, first: number, last: number, least: number): number {
  let split = first;
  for (let i = first; i <= last; i++) {
    const value = values[i];
    if (value > least) continue;
    values[i] = values[split];
    values[split++] = value;
  }
  return split;
}

/** Below this many values a sample is not worth taking. */
const SAMPLED_FROM = 600;
/** Sampled pivots find a rank in two or three rounds, unless the order is unlucky. Later rounds take a random pivot. */
const SAMPLED_ROUNDS = 4;

/** A pivot from a sample, chosen so that the index very likely falls in the smaller part (Floyd and Rivest 1975). */
function sampledPivot(values: Float64Array, index: number, left: number, right: number): number {
  const n = right - left + 1;
  const rank = index - left + 1;
  const sample = 0.5 * n ** (2 / 3);
  const shift = 0.5 * Math.sqrt((Math.log(n) * sample * (n - sample)) / n) * Math.sign(rank - n / 2);
  const from = Math.max(left, Math.floor(index - (rank * sample) / n + shift));
  const to = Math.min(right, Math.floor(index + ((n - rank) * sample) / n + shift));
  return selectInPlace(values, index, Math.min(from, index), Math.max(to, index));
}

/**
 * The value that sorting would put at `index`, in linear time. Reorders `values`, leaving nothing larger before that
 * place and nothing smaller after it. No value may be NaN.
 */
export function selectInPlace(values: Float64Array, index: number, left = 0, right = values.length - 1): number {
  for (let round = 0; right > left; round++) {
    const pivot =
      right - left > SAMPLED_FROM && round < SAMPLED_ROUNDS
        ? sampledPivot(values, index, left, right)
        : values[left + ((scramble(round + right) >>> 2) % (right - left + 1))];
    const split = moveBelowFirst(values, left, right, pivot);
    if (index < split) {
      right = split - 1;
    } else if (split > left) {
      left = split;
    } else {
      // The pivot is the least value left, and there may be many of it.
      left = moveTiesFirst(values, left, right, pivot);
      if (index < left) break;
    }
  }
  return values[index];
}

/** A range this short is sorted by insertion. */
const SHORT_RANGE = 12;

function sortRange(values: Float64Array, left: number, right: number): void {
  while (right - left > SHORT_RANGE) {
    const pivot = values[left + ((scramble(left + right) >>> 2) % (right - left + 1))];
    const split = moveBelowFirst(values, left, right, pivot);
    sortRange(values, left, split - 1);
    left = split > left ? split : moveTiesFirst(values, left, right, pivot);
  }
  for (let i = left + 1; i <= right; i++) {
    const value = values[i];
    let place = i;
    for (; place > left && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
}

/** A quicksort without branches on the values, several times as fast as the built-in sort. No value may be NaN. */
export function sortInPlace(values: Float64Array): Float64Array {
  sortRange(values, 0, values.length - 1);
  return values;
}

/**
 * The median of `count` values, given only `some` of them: those of rank `first` and the next ranks. Reorders `some`.
 */
export function medianAmong(some: Float64Array, count = some.length, first = 0): number {
  const rank = ((count - 1) >> 1) - first;
  const low = selectInPlace(some, rank);
  const high = count % 2 === 0 ? selectInPlace(some, rank + 1, rank + 1) : low;
  return low === high ? low : low + 0.5 * (high - low);
}

function moveLeastFirst(values: Float64Array, first: number, last: number): void {
  for (let i = first + 1; i <= last; i++) {
    const value = values[i];
    if (value >= values[first]) continue;
    values[i] = values[first];
    values[first] = value;
  }
}

/** Selects each of the ascending places. The middle one goes first, so that the others have less to search. */
function selectEach(values: Float64Array, places: number[], left: number, right: number): void {
  if (places.length === 0) return;
  const middle = places[0] === left ? 0 : (places.length - 1) >> 1;
  const place = places[middle];
  if (place === left) moveLeastFirst(values, left, right);
  else selectInPlace(values, place, left, right);
  selectEach(values, places.slice(0, middle), left, place - 1);
  selectEach(values, places.slice(middle + 1), place + 1, right);
}

/** The values that sorting would put at the ascending places. Reorders `values`. */
export function orderStatistics(values: Float64Array, places: number[]): number[] {
  selectEach(values, places, 0, values.length - 1);
  return places.map((place) => values[place]);
}

/** Quantiles of so many values, interpolated as in R's and NumPy's default between the order statistics they need. */
export function quantilesFrom(
  count: number,
  shares: readonly number[],
  valuesAt: (places: number[]) => number[],
): number[] {
  const positions = shares.map((share) => share * (count - 1));
  const needed = new Set(positions.flatMap((position) => [Math.floor(position), Math.ceil(position)]));
  const places = [...needed].sort((a, b) => a - b);
  const values = valuesAt(places);
  return positions.map((position) => {
    const [below, above] = [Math.floor, Math.ceil].map((whole) => values[countBelow(places, whole(position))]);
    return above === below ? below : below + (position % 1) * (above - below);
  });
}

/** Reorders `values`. */
export function quantilesInPlace(values: Float64Array, shares: readonly number[]): number[] {
  return quantilesFrom(values.length, shares, (places) => orderStatistics(values, places));
}

/** How many of the sorted values are less than `value`. Given a range, the index of the first in it that is not. */
export function countBelow(sorted: ArrayLike<number>, value: number, low = 0, high = sorted.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of the sorted values are at most `value`. */
export function countAtMost(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
