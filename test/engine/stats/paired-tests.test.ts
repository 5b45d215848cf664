import { expect, test } from 'vitest';
import { pairedDeLong, pairedT } from '#electron/engine/stats/paired-tests';
import { allRows } from '#electron/engine/stats/rows';

const floats = (...values) => Float64Array.from(values);

test('the paired t test agrees with SciPy’s', () => {
  const result = pairedT(floats(1, 2, 3, 4, 5, 6), floats(1.5, 2.1, 4, 3.8, 6, 7.2), allRows(6));
  expect(result.difference).toBeCloseTo(0.6, 12);
  expect(result.pValue).toBeCloseTo(0.04741327006397484, 12);
  expect(result.ci[0]).toBeCloseTo(0.010071537149027976, 10);
});

test('no difference and no variance is p = 1', () => {
  const scores = floats(0.1, 0.7, 0.3, 0.6);
  const same = { difference: 0, ci: [0, 0], pValue: 1 };
  expect(pairedT(scores, scores, allRows(4))).toMatchObject(same);
  expect(pairedDeLong(scores, scores.map(Math.exp), floats(0, 1, 1, 0), allRows(4))).toMatchObject(same);
});

test('a few rows that happen to agree name no winner, and many do', () => {
  const pOf = (rows) => pairedT(new Float64Array(rows).fill(2), new Float64Array(rows).fill(1), allRows(rows)).pValue;
  expect(pOf(3)).toBe(0.25);
  expect(pOf(40)).toBeLessThan(1e-9);
  expect(pairedDeLong(floats(1, 1, 1, 1), floats(1, 2, 3, 4), floats(0, 0, 1, 1), allRows(4)).pValue).toBe(0.5);
});

test('one event gives a difference and no test, and none gives neither', () => {
  const [a, b] = [floats(1, 2, 3), floats(3, 2, 1)];
  expect(pairedDeLong(a, b, floats(0, 0, 1), allRows(3))).toMatchObject({ difference: -1, ci: null, pValue: null });
  expect(pairedDeLong(a, b, floats(0, 0, 0), allRows(3))).toMatchObject({ difference: null, pValue: null });
});
