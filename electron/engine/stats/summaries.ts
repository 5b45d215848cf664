import type { Rows } from './rows';
import { countAtMost, countBelow, sortInPlace } from './select';

/** The quantiles at which a distribution is summarised. */
export const SPREAD = [0.05, 0.25, 0.5, 0.75, 0.95];

/** Null when there is nothing to divide by. */
export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

export function sumAt(values: ArrayLike<number>, places: Rows): number {
  let sum = 0;
  for (let i = 0; i < places.length; i++) sum += values[places[i]];
  return sum;
}

export function meanAt(values: ArrayLike<number>, places: Rows): number | null {
  return ratio(sumAt(values, places), places.length);
}

/** Each value's rank, scaled to lie between 0 and 1. Ties share their mean rank. No value may be NaN. */
export function ranksOf(values: Float64Array): Float64Array {
  const sorted = sortInPlace(values.slice());
  return values.map((value) => (countBelow(sorted, value) + countAtMost(sorted, value)) / (2 * sorted.length));
}

/** Spearman's correlation; 0 when either side is constant. */
export function rankCorrelation(a: Float64Array, b: Float64Array): number {
  const [x, y] = [ranksOf(a), ranksOf(b)];
  const product = (p: Float64Array, q: Float64Array): number =>
    p.reduce((sum, value, i) => sum + (value - 0.5) * (q[i] - 0.5), 0);
  return product(x, y) / Math.sqrt(product(x, x) * product(y, y)) || 0;
}
