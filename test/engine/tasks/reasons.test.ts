import { expect, test } from 'vitest';
import { fitUsualValues, reasonWriter } from '#electron/engine/tasks/outliers/reasons';
import { allRows } from '#electron/engine/stats/rows';

/** The reason for `record`, after 200 reference rows made by `reference`. */
function reasonFor(described, reference, record) {
  const records = [...Array.from({ length: 200 }, (_, row) => reference(row)), record];
  const features = {
    columns: described.map((_, j) => Float64Array.from(records, (cells) => cells[j])),
    levelCounts: described.map(({ levels }) => levels?.length ?? 0),
  };
  return reasonWriter(structuredClone(fitUsualValues(features, allRows(200))), features, described)(200);
}

const numbers = (...names) => names.map((name) => ({ name, type: 'number' }));
const NONE = 'No single feature is outside its usual range';

test('names the three most unusual features, worst first, with the middle 95% of reference values', () => {
  const reason = reasonFor(numbers('a', 'b', 'c', 'd', 'e'), (row) => Array(5).fill(row / 10), [20, 143, 10, -5, 30]);
  expect(reason).toBe('b 143 (usual 0.5 to 19.4); e 30 (usual 0.5 to 19.4); d -5 (usual 0.5 to 19.4)');
});

test('says so when no single feature is unusual', () => {
  expect(reasonFor(numbers('a', 'b'), (row) => [row, row], [5, 194])).toBe(NONE);
});

test('never writes a value that seems to lie inside its written range', () => {
  const reference = (row) => [1e6 + row / 7];
  expect(reasonFor(numbers('a'), reference, [1_000_027.75])).toBe(NONE);
  expect(reasonFor(numbers('a'), reference, [1_000_000.6])).toBe('a 1000000.6 (usual 1000000.7 to 1000027.8)');
});

test.each([
  [(row) => [row], NaN, 'a missing (not seen in reference rows)'],
  [(row) => [row < 2 ? NaN : row], NaN, 'a missing (in 1.0% of reference rows)'],
  [(row) => [row % 2 ? NaN : row], NaN, NONE],
  [() => [NaN], 3, 'a 3 (usually missing)'],
  [() => [7], 3, 'a 3 (usually 7)'],
])('judges gaps, empty and constant columns (%#)', (reference, value, expected) => {
  expect(reasonFor(numbers('a'), reference, [value])).toBe(expected);
});

test('names rare and unseen levels, but not one of many equally rare', () => {
  const ward = [{ name: 'ward', type: 'category', levels: Array.from({ length: 101 }, (_, code) => `W${code}`) }];
  const skewed = (row) => [row < 3 ? 1 : 0];
  expect(reasonFor(ward, skewed, [0])).toBe(NONE);
  expect(reasonFor(ward, skewed, [1])).toBe('ward W1 (in 1.5% of reference rows)');
  expect(reasonFor(ward, skewed, [2])).toBe('ward W2 (not seen in reference rows)');
  expect(reasonFor(ward, (row) => [row % 100], [4])).toBe(NONE);
});

test('writes dates as dates', () => {
  const reason = reasonFor([{ name: 'seen', type: 'date' }], (row) => [Date.UTC(2020, 0, 1 + row)], [
    Date.UTC(1920, 0, 1),
  ]);
  expect(reason).toBe('seen 1920-01-01 (usual 2020-01-06 to 2020-07-13)');
});
