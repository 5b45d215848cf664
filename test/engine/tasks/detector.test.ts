import { describe, expect, test } from 'vitest';
import { detectorHoldsRows, fitDetector, scoreRows } from '#electron/engine/tasks/outliers/detector';
import { normal, randomStream } from '#electron/engine/stats/random';
import { serialRuntime } from '#electron/engine/runtime';
import { allRows } from '#electron/engine/stats/rows';
import { modelSchema } from '#shared/analysis/model';
import { attempt } from '#shared/problem';

const KINDS = ['isolation-forest', 'knn', 'mahalanobis', 'auto'];

function inputsOf(records, levelCounts = records[0].map(() => 0)) {
  const columns = records[0].map((_, j) => Float64Array.from(records, (record) => record[j]));
  return { features: { columns, levelCounts }, uColumns: [] };
}

function fit(model, inputs, count, runtime = serialRuntime()) {
  return fitDetector({ model: modelSchema.parse(model), seed: 1 }, inputs, allRows(count), runtime);
}

/** The scores of `others`, by a detector fitted on `train`. */
async function scoresOf(model, train, others, levelCounts = undefined) {
  const inputs = inputsOf([...train, ...others], levelCounts);
  const detector = await fit(model, inputs, train.length);
  return [...scoreRows(detector, inputs, allRows(train.length + others.length).subarray(train.length))];
}

function draw(count, record) {
  const random = randomStream(count, 'detector');
  return Array.from({ length: count }, () => record(random));
}

/** A normal number, a skewed one with gaps, a category, a constant, an empty column, and one that is mostly 0. */
function messy(random) {
  const skewed = random() < 0.1 ? NaN : Math.exp(normal(random));
  return [normal(random), skewed, Math.floor(random() * 3), 5, NaN, random() < 0.95 ? 0 : 1000 * random()];
}
const MESSY_LEVELS = [0, 0, 4, 0, 0, 0];

describe.each(KINDS)('%s', (kind) => {
  test('ranks a far row above nearly all clean ones, in mixed columns', async () => {
    const [far, ...clean] = await scoresOf(
      { kind },
      draw(600, messy),
      [[6, 60, 1, 5, NaN, 0], ...draw(400, messy)],
      MESSY_LEVELS,
    );
    expect(clean.filter((score) => score >= far).length).toBeLessThan(20);
  });

  test('finds whatever no train row had stranger than the same row without it', async () => {
    const usual = [0, 1, 0, 5, NaN, 0];
    const changed = [usual.with(0, NaN), usual.with(2, 3), usual.with(2, 9), usual.with(3, 6), usual.with(4, 1)];
    const [plain, ...scores] = await scoresOf({ kind }, draw(600, messy), [usual, ...changed], MESSY_LEVELS);
    for (const score of scores) expect(score).toBeGreaterThan(plain);
  });

  test('gives a row the same score in any company, and after being copied', async () => {
    const inputs = inputsOf(draw(2500, messy), MESSY_LEVELS);
    const detector = await fit({ kind }, inputs, 300);
    const together = scoreRows(detector, inputs, allRows(2500));
    const some = Int32Array.of(2499, 7, 1200);
    expect([...scoreRows(structuredClone(detector), inputs, some)]).toEqual([...some].map((row) => together[row]));
  });

  test('learns nothing from rows that it was not given', async () => {
    const train = draw(200, messy);
    const fitBeside = (other) => fit({ kind }, inputsOf([...train, other], MESSY_LEVELS), 200);
    expect(await fitBeside([99, 99, 3, 99, 99, 99])).toEqual(await fitBeside(train[0]));
  });

  test('does not depend on the units of a feature', async () => {
    const records = draw(350, messy);
    const rescaled = records.map((record) => record.with(0, 1024 * record[0]).with(5, record[5] / 64));
    const [before, after] = await Promise.all(
      [records, rescaled].map((rows) => scoresOf({ kind }, rows.slice(0, 300), rows.slice(300), MESSY_LEVELS)),
    );
    expect(after).toEqual(before);
  });

  test.each([
    ['identical rows', draw(50, () => [1, 2])],
    ['empty columns', draw(50, () => [NaN, NaN])],
    ['two rows', draw(2, (random) => [random(), random()])],
    ['a repeated column', draw(50, (random) => Array(2).fill(random()))],
    ['huge values', draw(50, (random) => [1.7e308 * (2 * random() - 1), 1e-320 * random()])],
  ])('scores finitely after training on %s', async (_, train) => {
    const scores = await scoresOf({ kind }, train, [train[0], [NaN, NaN], [1.7e308, -1.7e308]]);
    expect(scores.every(Number.isFinite)).toBe(true);
  });

  test('refuses a single train row', async () => {
    expect(await attempt(() => scoresOf({ kind }, [[1]], [[2]]))).toMatchObject({
      problem: { code: 'too-few-train-rows' },
    });
  });
});

test.each(['knn', 'mahalanobis', 'auto'])('%s is not blinded by one wild train value', async (kind) => {
  const record = (random) => [normal(random), normal(random)];
  const [odd, ...clean] = await scoresOf({ kind }, [[1e6, 0], ...draw(500, record)], [[8, 0], ...draw(300, record)]);
  expect(odd).toBeGreaterThan(Math.max(...clean));
});

test.each(['knn', 'mahalanobis', 'auto'])('%s finds an odd pair of usual values', async (kind) => {
  const record = (random) =>
    Array(2)
      .fill(normal(random))
      .map((value) => value + 0.1 * normal(random));
  const [odd, ...clean] = await scoresOf({ kind }, draw(500, record), [[1, -1], ...draw(300, record)]);
  expect(clean.filter((score) => score >= odd).length).toBeLessThan(6);
});

test('knn is the mean distance to the nearest rows, in robust spreads', async () => {
  const train = Array.from({ length: 11 }, (_, value) => [value]);
  const [score] = await scoresOf({ kind: 'knn', neighbours: 2 }, train, [[14]]);
  expect(score).toBeCloseTo(4.5 / ((9 - 1) / 2.563), 12);
});

test('squared Mahalanobis distances of normal rows average the number of features', async () => {
  const record = (random) =>
    Array(4)
      .fill(normal(random))
      .map((value) => value + normal(random));
  const scores = await scoresOf({ kind: 'mahalanobis' }, draw(5000, record), draw(4000, record));
  const standardError = Math.sqrt(8 / 4000 + 8 / 5000);
  expect(Math.abs(scores.reduce((sum, score) => sum + score ** 2, 0) / 4000 - 4)).toBeLessThan(4 * standardError);
});

test('an isolation forest scores a half when nothing can be isolated', async () => {
  const [score] = await scoresOf({ kind: 'isolation-forest' }, Array(300).fill([1]), [[1]]);
  expect(score).toBeCloseTo(0.5, 12);
});

test('a category with thousands of levels takes few coordinates', async () => {
  const inputs = inputsOf(
    draw(3000, (random) => [Math.floor(random() * 2000)]),
    [2000],
  );
  expect(await fit({ kind: 'knn' }, inputs, 3000)).toMatchObject({ space: { width: 25 } });
});

test('a supplied score passes through, and needs no train rows', async () => {
  const inputs = { ...inputsOf([[0]]), score: Float64Array.of(3, -1, 2) };
  const detector = await fit({ kind: 'supplied', score: 's' }, inputs, 0);
  expect([...scoreRows(detector, inputs, Int32Array.of(2, 1))]).toEqual([2, -1]);
});

test('only the detectors that search neighbours hold rows', () => {
  expect(KINDS.filter((kind) => detectorHoldsRows({ model: modelSchema.parse({ kind }) }))).toEqual(['knn', 'auto']);
});
