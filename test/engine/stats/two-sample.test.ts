import { expect, test } from 'vitest';
import { chiSquarePValue, fisherPValue, kolmogorovSmirnovPValue, type Pair } from '#electron/engine/stats/two-sample';

// Expected values are SciPy's: hypergeom, ks_2samp and chi2_contingency.
test.each<[Pair, Pair, number]>([
  [[0, 5], [10, 7], 0.00678733031674],
  [[30, 2], [100, 40], 0.00133116492862],
  [[5000, 5300], [50000, 50000], 0.00186541271622],
  [[3, 3], [3, 3], 1],
])("Fisher's test of %j in %j is twice the smaller tail", (counts, sizes, expected) => {
  expect(fisherPValue(counts, sizes) / expected).toBeCloseTo(1, 7);
});

test.each<[number, Pair, number]>([
  [12, [3, 4], 0.0571428571429],
  [86, [20, 7], 0.0200263504611],
  [2340, [150, 90], 0.0611146502071],
])('the Kolmogorov–Smirnov test is exact at %i steps for sizes %j', (steps, [n, m], expected) => {
  expect(kolmogorovSmirnovPValue(steps / (n * m), [n, m]) / expected).toBeCloseTo(1, 9);
});

test('the χ² test is Pearson’s', () => {
  expect(
    chiSquarePValue(
      [
        [30, 45],
        [50, 40],
        [20, 65],
      ],
      [100, 150],
    ) / 8.77552730519e-5,
  ).toBeCloseTo(1, 8);
});
