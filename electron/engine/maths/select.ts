/**
 * The value that sorting would put at `index`, in linear time (Floyd and Rivest 1975). Reorders `values`, leaving
 * nothing larger before that place and nothing smaller after it. No value may be NaN.
 */
export function selectInPlace(values: Float64Array, index: number, left = 0, right = values.length - 1): number {
  while (right > left) {
    if (right - left > 600) {
      const n = right - left + 1;
      const rank = index - left + 1;
      const sample = 0.5 * n ** (2 / 3);
      const shift = 0.5 * Math.sqrt((Math.log(n) * sample * (n - sample)) / n) * Math.sign(rank - n / 2);
      const from = Math.max(left, Math.floor(index - (rank * sample) / n + shift));
      const to = Math.min(right, Math.floor(index + ((n - rank) * sample) / n + shift));
      selectInPlace(values, index, Math.min(from, index), Math.max(to, index));
    }
    const pivot = values[index];
    let i = left;
    let j = right;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i <= j) {
        const value = values[i];
        values[i++] = values[j];
        values[j--] = value;
      }
    }
    if (j < index) left = i;
    if (index < i) right = j;
  }
  return values[index];
}

/** Quantiles at ascending shares, interpolated as in R's and NumPy's default. Reorders `values`. */
export function quantilesInPlace(values: Float64Array, ascendingShares: readonly number[]): number[] {
  const quantiles = new Array<number>(ascendingShares.length);
  // The middle share first, so that each of the others is sought among fewer values.
  const settle = (first: number, last: number, left: number, right: number): void => {
    if (first > last) return;
    const middle = (first + last) >> 1;
    const place = ascendingShares[middle] * (values.length - 1);
    const index = Math.floor(place);
    const below = selectInPlace(values, index, left, right);
    const next = Math.min(index + 1, right);
    const above = place === index ? below : values[moveLeastFirst(values, next, right)];
    quantiles[middle] = above === below ? below : below + (place - index) * (above - below);
    settle(first, middle - 1, left, place === index ? index : next);
    settle(middle + 1, last, index, right);
  };
  settle(0, ascendingShares.length - 1, 0, values.length - 1);
  return quantiles;
}

function moveLeastFirst(values: Float64Array, first: number, last: number): number {
  let least = first;
  for (let i = first + 1; i <= last; i++) if (values[i] < values[least]) least = i;
  [values[first], values[least]] = [values[least], values[first]];
  return first;
}

/** How many of the sorted values are less than `value`. Within a stretch of them, the place of the first that isn't. */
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
