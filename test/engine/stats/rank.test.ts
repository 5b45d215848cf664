import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leastRows, thresholdRank } from '#electron/engine/stats/rank';

const thousandths = fc.integer({ min: 1, max: 999 });

test('the rank is exact where floating point is one too high', () => {
  expect(Math.ceil(150 * (1 - 0.18))).toBe(124);
  expect(thresholdRank(149, 0.18)).toBe(123);
  expect(thresholdRank(9_999_999, 1e-7)).toBe(9_999_999);
});

test('the rank is the least whole number that reaches (n + 1)(1 − α)', () => {
  fc.assert(
    fc.property(fc.nat(1e7), thousandths, (n, a) => {
      const excess = 1000 * thresholdRank(n, a / 1000) - (n + 1) * (1000 - a);
      expect(excess >= 0 && excess < 1000).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('the rows said to be needed give a threshold, and one fewer does not', () => {
  fc.assert(
    fc.property(thousandths, fc.option(thousandths, { nil: undefined }), (a, g) => {
      const [alpha, confidence] = [a / 1000, g && g / 1000];
      const n = leastRows(alpha, confidence);
      expect(thresholdRank(n, alpha, confidence)).toBeLessThanOrEqual(n);
      expect(thresholdRank(n - 1, alpha, confidence)).toBeGreaterThan(n - 1);
    }),
    {
      seed: 1,
      numRuns: 500,
      examples: [
        [100, 100],
        [500, 750],
        [100, 190],
      ],
    },
  );
});
