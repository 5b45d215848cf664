import { describe, expect, test } from 'vitest';
import { bandOf, coverageMargin, coverageOf, mean, span, thresholdOf, trainingOf } from '../../support/learning';

const SUPPLIED = { kind: 'supplied', prediction: 'f' };
const rootMeanSquare = (values) => Math.sqrt(mean(values.map((value) => value * value)));

describe('when noise grows eightfold along a feature', () => {
  const data = trainingOf(10_000, (uniform, gauss) => {
    const [x, z] = [uniform(), uniform()];
    return [x, z, 20 * x + 3 * Math.sin(6 * z) + (0.25 + 1.75 * x) * gauss()];
  });
  const [train, calibration, tested] = [span(0, 2000), span(2000, 6000), span(6000, 10_000)];
  const model = { kind: 'boosting', trees: 80, leaves: 6, learningRate: 0.15, earlyStopping: false };

  async function coverages(u) {
    const band = await bandOf({ model, u }, data, train, span(2000, 10_000));
    const part = (start) =>
      Object.fromEntries(Object.entries(band).map(([key, values]) => [key, values.subarray(start)]));
    const threshold = thresholdOf(band, data.y, calibration);
    const within = (passes?) => coverageOf(part(4000) as never, threshold, data.y, tested, passes);
    return { overall: within(), noisiest: within((row) => data.features.columns[0][row] > 0.8) };
  }

  test.each(['likelihood', 'window', 'knn', 'quantile-range'])('%s lifts the noisiest fifth to 85%', async (kind) => {
    const { overall, noisiest } = await coverages({ kind });
    expect(Math.abs(overall - 0.9)).toBeLessThan(coverageMargin(4000, 4000));
    expect(noisiest).toBeGreaterThan(0.85);
  });

  test('with no u that fifth is left under 80%', async () => {
    expect((await coverages({ kind: 'none' })).noisiest).toBeLessThan(0.8);
  });
});

describe('exact values', () => {
  // Rows 0 to 9 are train rows at x = row with residual = row; the others are asked about.
  const at = [...span(0, 10), 4, 4.5, 100, NaN];
  const line = trainingOf(at.length, (_, __, row) => [at[row], row < 10 ? row : NaN]);
  const data = { ...line, prediction: new Float64Array(at.length), uColumns: [line.features.columns[0]] };
  const uOf = async (u, asked = span(10, 14)) => [
    ...(await bandOf({ model: SUPPLIED, u }, data, span(0, 10), asked)).u,
  ];
  const near = (values) => values.map((value) => expect.closeTo(value, 12));

  test('a window holds its edges, widens to minRows, and is everything for a missing value', async () => {
    expect(await uOf({ kind: 'window', column: 'x', epsilon: 1, minRows: 2 })).toEqual(
      near([[3, 4, 5], [4, 5], [8, 9], at.slice(0, 10)].map(rootMeanSquare)),
    );
  });

  test('a window widens to both sides alike, so it takes rows that tie', async () => {
    const [u] = await uOf({ kind: 'window', column: 'x', epsilon: 0.1, minRows: 2 });
    expect(u).toBeCloseTo(rootMeanSquare([3, 4, 5]), 12);
  });

  test('a window of the target is a standard deviation with divisor n − 1', async () => {
    const u = await uOf({ kind: 'window', column: 'x', epsilon: 1, minRows: 2, of: 'target' }, span(10, 12));
    expect(u).toEqual(near([1, Math.SQRT1_2]));
  });

  test('knn is the root mean square of the nearest residuals', async () => {
    expect(await uOf({ kind: 'knn', neighbours: 3 }, Int32Array.of(10, 12))).toEqual(
      near(
        [
          [3, 4, 5],
          [7, 8, 9],
        ].map(rootMeanSquare),
      ),
    );
  });

  test('a column is used as it is, with no floor unless one is set', async () => {
    expect(await uOf({ kind: 'column', column: 'x' }, Int32Array.of(1, 12))).toEqual([1, 100]);
    expect(await uOf({ kind: 'column', column: 'x', floor: 2 }, Int32Array.of(0, 12))).toEqual([2, 100]);
  });

  test('the default floor is 5% of the root mean square of u on the fitted rows', async () => {
    const spread = { ...data, uColumns: [-1, 0, 1].map((times) => Float64Array.from(at, (x) => times * x)) };
    const u = { kind: 'ensemble', columns: ['a', 'b', 'c'] };
    const band = await bandOf({ model: SUPPLIED, u }, spread, span(0, 10), Int32Array.of(0, 3));
    expect([...band.u]).toEqual(near([0.05 * rootMeanSquare(at.slice(0, 10)), 3]));
  });

  test('perturbation of a line is its slope times the noise', async () => {
    const settings = { model: { kind: 'linear', ridge: 0 }, u: { kind: 'perturbation', sigma: 0.2, draws: 1000 } };
    const { u } = await bandOf(settings, data, span(0, 10), span(10, 13));
    const noise = 0.2 * Math.sqrt(82.5 / 9);
    for (const value of u) expect(Math.abs(value / noise - 1)).toBeLessThan(4 / Math.sqrt(2 * 1000));
  });
});

test('likelihood finds σ, and one wild residual does not bend it', async () => {
  const noise = trainingOf(3000, (uniform, gauss, row) => [
    row % 2,
    uniform(),
    row === 4 ? 300 : (row % 2 ? 5 : 1) * gauss(),
  ]);
  const data = { ...noise, prediction: new Float64Array(3000) };
  const { u } = await bandOf({ model: SUPPLIED, u: { kind: 'likelihood' } }, data, span(0, 3000), span(0, 3000));
  expect(mean(u.filter((_, row) => row % 2 === 0))).toBeCloseTo(1, 0.5);
  expect(mean(u.filter((_, row) => row % 2 === 1)) / 5).toBeCloseTo(1, 0.5);
});
