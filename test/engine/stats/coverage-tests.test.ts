import { expect, test } from 'vitest';
import { clopperPearson, holm, shortfallPValue } from '#electron/engine/stats/coverage-tests';

// From SciPy's betabinom.cdf.
test.each([
  [144, 200, 19, 0.1, 0.02065225588628283],
  [0, 5, 9, 0.1, 0.0004995004995004991],
  [199, 200, 9, 0.1, 0.9569377990431686],
  [449000, 500000, 500000, 0.1, 0.0004527737173684114],
  [450500, 500000, 1000, 0.1, 0.5309368163416911],
  [3, 10, 1, 0.5, 0.3636363636363636],
  [5, 40, 0, 0.1, 0.020797195280549945],
])(
  '%i of %i covered after %i calibration rows at α = %f has the beta-binomial p-value',
  (covered, rows, n, alpha, p) => {
    expect(shortfallPValue(covered, rows, n, alpha) / p).toBeCloseTo(1, 6);
  },
);

test('fixed intervals are tested against the binomial', () => {
  expect(shortfallPValue(1, 3, null, 0.1)).toBeCloseTo(0.1 ** 3 + 3 * 0.9 * 0.1 ** 2, 14);
});

test('the interval for none or all of the rows has its closed form', () => {
  expect(clopperPearson(0, 10)).toEqual([0, expect.closeTo(1 - 0.025 ** 0.1, 12)]);
  expect(clopperPearson(10, 10)).toEqual([expect.closeTo(0.025 ** 0.1, 12), 1]);
});

test("Holm's adjustment never lets a larger p-value end up smaller", () => {
  expect(holm([0.25, 0.125, 0.140625, 0.875])).toEqual([0.5, 0.5, 0.5, 0.875]);
});
