import gammaln from '@stdlib/math-base-special-gammaln';
import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import type { Range } from '#shared/results/figures';

/** An adjusted p-value at or below this is worse than chance explains. */
export const SIGNIFICANCE = 0.05;

/** The exact two-sided 95% interval for a share, or the one that leaves `tail` on each side. */
export function clopperPearson(covered: number, rows: number, tail = 0.025): Range {
  // A beta quantile with a zero shape is NaN.
  return [
    covered === 0 ? 0 : betaQuantile(tail, covered, rows - covered + 1),
    covered === rows ? 1 : betaQuantile(1 - tail, covered + 1, rows - covered),
  ];
}

function logBeta(a: number, b: number): number {
  return gammaln(a) + gammaln(b) - gammaln(a + b);
}

/** P(X ≤ c) for X ~ BetaBinomial(m, a, b), summed outward from c by the ratio of neighbouring terms. */
function betaBinomialCdf(c: number, m: number, a: number, b: number): number {
  if (c >= m) return 1;
  // Past the mean it is the upper tail that is small, and the terms that fall away from c.
  if (c > (m * a) / (a + b)) return 1 - betaBinomialCdf(m - c - 1, m, b, a);
  let term = 1;
  let sum = 1;
  for (let x = c; x > 0 && term > sum * 1e-20; x--) {
    term *= (x * (m - x + b)) / ((m - x + 1) * (x - 1 + a));
    sum += term;
  }
  const logMass = logBeta(c + a, m - c + b) - logBeta(a, b) - logBeta(c + 1, m - c + 1) - Math.log(m + 1);
  return Math.min(1, Math.exp(logMass) * sum);
}

/**
 * The chance of covering this few rows or fewer under a sound calibration. A threshold is itself a sample, so its
 * true coverage is beta-distributed; with no calibration rows (null) the intervals are fixed, and the count binomial.
 */
export function shortfallPValue(covered: number, rows: number, calibrationRows: number | null, alpha: number): number {
  if (calibrationRows === null) return binomialCdf(covered, rows, 1 - alpha);
  return betaBinomialCdf(covered, rows, (calibrationRows + 1) * (1 - alpha), (calibrationRows + 1) * alpha);
}

/** Holm's step-down adjustment, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const order = pValues.map((_, index) => index).sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = new Array<number>(pValues.length);
  let largest = 0;
  order.forEach((index, rank) => {
    largest = Math.max(largest, Math.min(1, (pValues.length - rank) * pValues[index]));
    adjusted[index] = largest;
  });
  return adjusted;
}
