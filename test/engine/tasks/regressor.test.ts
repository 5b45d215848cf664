import { describe, expect, test } from 'vitest';
import { fitRegressor, predictBand } from '#electron/engine/tasks/regression/regressor';
import { analyse, noisyCurve } from '../../support/analyses';
import { refusal } from '../../support/files';
import { analysisOf, bandOf, coverageOf, mean, runtime, span, thresholdOf, trainingOf } from '../../support/learning';

const BOOSTING = { kind: 'boosting', trees: 15 };
const FOREST = { kind: 'forest', trees: 8 };
const LINEAR = { kind: 'linear', ridge: 0 };
const AVERAGE = { kind: 'average', members: [BOOSTING, FOREST, LINEAR], weights: [2, 0, 1] };
const SUPPLIED = { kind: 'supplied', prediction: 'f' };
const FITTED_U = ['likelihood', 'window', 'knn', 'quantile-range', 'perturbation', 'ensemble'];

const RECIPES = [
  ...[BOOSTING, FOREST, LINEAR, AVERAGE, SUPPLIED].flatMap((model) =>
    FITTED_U.filter((kind) => model !== SUPPLIED || kind !== 'perturbation').map((kind) => ({
      name: `${model.kind} with ${kind}`,
      settings: { model, u: { kind } },
    })),
  ),
  ...[BOOSTING, AVERAGE].map((model) => ({
    name: `${model.kind} with cqr`,
    settings: { model, method: { kind: 'cqr' } },
  })),
];

function withPrediction(training) {
  return { ...training, prediction: training.y.map((_, row) => row % 3) };
}

describe.each(RECIPES)('$name', ({ settings }) => {
  const data = withPrediction(
    trainingOf(
      120,
      (uniform, gauss) => {
        const [x, level] = [gauss(), Math.floor(4 * uniform())];
        return [uniform() < 0.1 ? NaN : x, level, uniform(), x + level + gauss()];
      },
      { levelCounts: [0, 4] },
    ),
  );
  const [train, asked] = [span(0, 80), span(80, 100)];

  test('learns nothing from other rows, answers each row alone, and survives being copied', async () => {
    const regressor = await fitRegressor(analysisOf(settings), data, train, runtime);
    const band = predictBand(regressor, data, asked);

    // New levels on other rows renumber those of the train rows.
    const [x, level, z] = data.features.columns;
    const columns = [x.map((v, row) => (row < 100 ? v : 1e6)), level.map((v, row) => (row < 100 ? 2 * v + 1 : 0)), z];
    const changed = {
      ...data,
      features: { columns, levelCounts: [0, 9, 0] },
      y: data.y.map((v, row) => (row < 80 ? v : NaN)),
    };
    expect(await bandOf(settings, changed, train, asked)).toEqual(band);

    const alone = predictBand(structuredClone(regressor), data, asked.subarray(7, 8));
    for (const key of ['prediction', 'low', 'high', 'u']) expect(alone[key][0]).toBe(band[key][7]);
  });

  test('gives finite, ordered ends and a positive u on degenerate tables', async () => {
    const varied = (uniform, gauss) => [uniform(), gauss()];
    const tables = [
      ...[1, 2, 3, 7].map((rows) => ({ rows, table: trainingOf(40, varied) })),
      { rows: 30, table: trainingOf(40, (_, gauss) => [gauss()]) },
      {
        rows: 30,
        table: trainingOf(40, (_, gauss, row) => [row < 30 ? NaN : 1, 4, NaN, gauss()], { levelCounts: [0, 0, 2] }),
      },
      { rows: 30, table: trainingOf(40, (uniform) => [uniform(), 0.1]) },
      { rows: 30, table: trainingOf(40, (uniform, gauss) => [1e100 * uniform(), 1e100 * gauss()]) },
      { rows: 30, table: { ...trainingOf(40, varied), units: new Int32Array(40) } },
    ];
    for (const { rows, table } of tables) {
      const { prediction, low, high, u } = await bandOf(settings, withPrediction(table), span(0, rows), span(0, 40));
      expect([...prediction, ...low, ...high, ...u].filter((value) => !Number.isFinite(value))).toEqual([]);
      expect(low.filter((end, i) => end > high[i] || u[i] <= 0)).toHaveLength(0);
    }
  });
});

test.each([BOOSTING, FOREST, LINEAR, AVERAGE])('$kind predicts a constant target exactly', async (model) => {
  const data = trainingOf(50, (uniform) => [uniform(), 0.1]);
  expect(new Set((await bandOf({ model }, data, span(0, 37), span(0, 50))).prediction)).toEqual(new Set([0.1]));
});

test.each([{ kind: 'boosting' }, FOREST, AVERAGE])(
  'the choice of u does not change what $kind predicts',
  async (model) => {
    const data = trainingOf(200, (uniform, gauss, row) => [row, uniform(), row / 50 + gauss()]);
    const predict = async (kind) => (await bandOf({ model, u: { kind } }, data, span(0, 150), span(0, 200))).prediction;
    expect(await predict('window')).toEqual(await predict('none'));
  },
);

test('supplied ends are sorted, and their midpoint stands in for a missing prediction', async () => {
  const data = { ...trainingOf(2, () => [NaN]), lower: Float64Array.of(1, 8), upper: Float64Array.of(3, 4) };
  const settings = { model: { kind: 'supplied', lower: 'a', upper: 'b' }, method: { kind: 'cqr' } };
  const { prediction, low, high, u } = await bandOf(settings, data, span(0, 2), span(0, 2));
  expect([prediction, low, high, u].map((values) => [...values])).toEqual([
    [2, 6],
    [1, 4],
    [3, 8],
    [1, 1],
  ]);
});

describe('on exponential errors', () => {
  const data = trainingOf(8000, (uniform) => {
    const x = uniform();
    return [x, 5 * x - Math.log(1 - uniform())];
  });
  const [train, fresh] = [span(0, 2000), span(2000, 8000)];
  const average = { kind: 'average', members: [LINEAR] };

  test('an average comes near the shortest interval, which equal tails exceed by 28%', async () => {
    const band = await bandOf({ model: average, method: { kind: 'cqr' } }, data, train, fresh);
    const width = mean(band.high) - mean(band.low) + 2 * thresholdOf(band, data.y, fresh);
    expect(width / Math.log(10)).toBeLessThan(1.1);
  });

  test.each([average, { kind: 'boosting', leaves: 3, leafRows: 100 }])(
    '$kind puts lowerTail of the misses below',
    async (model) => {
      const band = await bandOf({ model, method: { kind: 'cqr', lowerTail: 0.8 } }, data, train, fresh);
      const below = 1 - coverageOf({ ...band, high: band.high.map(() => Infinity) }, 0, data.y, fresh);
      expect(Math.abs(below - 0.08)).toBeLessThan(4 * Math.sqrt(0.08 * 0.92 * (1 / 2000 + 1 / 6000)));
    },
  );
});

test('a target whose squares overflow is refused, and not fitted to nothing', async () => {
  const records = noisyCurve(100, 1).map((record) => ({ ...record, y: 1e200 * record.y }));
  expect((await refusal(analyse(records, { model: { kind: 'linear' } }))).code).toBe('too-large-to-fit');
});
