import gammaln from '@stdlib/math-base-special-gammaln';
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';

/** A count in each of two samples. */
export type Pair = [first: number, second: number];

/** Up to this product of the sample sizes, the Kolmogorov–Smirnov p-value is counted exactly. */
const MOST_LATTICE_POINTS = 40_000;

export function logChoose(n: number, k: number): number {
  return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1);
}

/** Fisher's exact test that a of n and b of m are the same share: twice the smaller tail. */
export function fisherPValue([a, b]: Pair, [n, m]: Pair): number {
  if (a * m > b * n) return fisherPValue([b, a], [m, n]);
  const total = a + b;
  let term = 1;
  let sum = 1;
  for (let x = a; x > 0 && term > sum * 1e-17; x--) {
    term *= (x * (m - total + x)) / ((n - x + 1) * (total - x + 1));
    sum += term;
  }
  return Math.min(1, 2 * sum * Math.exp(logChoose(n, a) + logChoose(m, b) - logChoose(n + m, total)));
}

/** Pearson's test on bins that together hold both samples, each bin well filled. */
export function chiSquarePValue(bins: Pair[], [n, m]: Pair): number {
  const statistic = bins.reduce((sum, [a, b]) => sum + (a * m - b * n) ** 2 / (n * m * (a + b)), 0);
  return 1 - chiSquareCdf(statistic, bins.length - 1);
}

/**
 * The chance that two samples from one distribution have empirical CDFs `gap` or more apart. With ties the true chance
 * is lower.
 */
export function kolmogorovSmirnovPValue(gap: number, [n, m]: Pair): number {
  // The first term of Kolmogorov's series, which bounds it from above.
  if (n * m > MOST_LATTICE_POINTS) return Math.min(1, 2 * Math.exp((-2 * gap ** 2 * n * m) / (n + m)));
  const gapInSteps = Math.round(gap * n * m);
  // Of all orderings of i values from one sample and j from the other, the share in which the gap has been reached.
  const reached = new Float64Array(m + 1);
  for (let i = 0; i <= n; i++) {
    for (let j = 0; j <= m; j++) {
      if (Math.abs(i * m - j * n) >= gapInSteps) reached[j] = 1;
      else if (j > 0) reached[j] = (i * reached[j] + j * reached[j - 1]) / (i + j);
    }
  }
  return reached[m];
}

/** One p-value for several tests of one hypothesis. */
export function bonferroni(pValues: number[]): number {
  return pValues.reduce((least, p) => Math.min(least, p * pValues.length), 1);
}
