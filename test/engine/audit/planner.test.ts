import { expect, test } from 'vitest';
import { moreTestRows, needsOf } from '#electron/engine/audit/planner';
import { clopperPearson } from '#electron/engine/stats/coverage-tests';
import { LIMITS } from '#shared/limits';

// The expected sizes are one past the last that fails, found by trying every size with SciPy's beta and binom.
test.each([
  [0.1, 0.05, undefined, [9, 90, 492]],
  [0.05, 0.025, undefined, [19, 189, 1051]],
  [0.2, 0.03, undefined, [4, 479, 2033]],
  [0.1, 0.05, 0.95, [29, 321, 603]],
])('plans exactly at α = %f, tolerance %f, confidence %s', (alpha, tolerance, calibrationConfidence, expected) => {
  const needs = needsOf({ alpha, tolerance, calibrationConfidence });
  expect([needs.leastCalibrationRows, needs.calibrationRows, needs.testRows]).toEqual(expected);
  expect(needs.confidence).toBe(calibrationConfidence ?? 0.9);
});

test('with no tolerance, no table is large enough', () => {
  expect(needsOf({ alpha: 0.1, tolerance: 0 })).toMatchObject({ calibrationRows: LIMITS.rows, testRows: LIMITS.rows });
});

test('plans whole, positive numbers of rows at extreme settings', () => {
  for (const alpha of [1e-9, 0.001, 0.5, 0.999]) {
    for (const tolerance of [alpha / 2, 0.99]) {
      const { leastCalibrationRows, calibrationRows, testRows } = needsOf({ alpha, tolerance });
      expect(calibrationRows).toBeGreaterThanOrEqual(leastCalibrationRows);
      for (const rows of [calibrationRows, testRows]) expect(Number.isInteger(rows) && rows > 0).toBe(true);
    }
  }
});

test.each([
  [20, 18],
  [100, 90],
  [400, 352],
  [600, 498],
])('with %i rows and %i covered, twice the rows asked for settle it and a third do not', (rows, covered) => {
  const settled = (total) => {
    const [lower, upper] = clopperPearson(Math.round((total * covered) / rows), total);
    return lower >= 0.85 || upper < 0.85;
  };
  const more = moreTestRows(rows, covered, 0.1, 0.05);
  expect([settled(rows + Math.floor(more / 3)), settled(rows + 2 * more)]).toEqual([false, true]);
});

test('always asks for a whole, positive number of rows, even right on the line', () => {
  for (const alpha of [1e-9, 0.1, 0.999]) {
    for (const tolerance of [0, alpha / 2, 0.99]) {
      for (const rows of [0, 1, 100, 1e7]) {
        for (const share of [0, 0.85, 0.9, 1]) {
          const more = moreTestRows(rows, Math.round(rows * share), alpha, tolerance);
          expect(Number.isInteger(more) && more > 0).toBe(true);
        }
      }
    }
  }
});
