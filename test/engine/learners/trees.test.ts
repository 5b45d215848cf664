import { describe, expect, test } from 'vitest';
import { modelSchema } from '#shared/analysis/model';
import { CANCELLED, attempt } from '#shared/problem';
import { heldOutParts, heldRows } from '#electron/engine/learners/held-out-parts';
import { fitAndTry, fitModel, predictModel, tryModel } from '#electron/engine/learners/model';
import { serialRuntime } from '#electron/engine/runtime';
import { mean, runtime, span, trainingOf } from '../../support/learning';

const ONE_TREE = { kind: 'boosting', trees: 1, leaves: 2, learningRate: 1, earlyStopping: false, leafRows: 1 };

function jobOf(model, examples, rows, goal: object = { kind: 'centre' }) {
  return { model: modelSchema.parse(model), goal, examples, rows, seed: 1 } as Parameters<typeof fitModel>[0];
}

async function predictions(model, examples, rows, asked, goal?) {
  return predictModel(await fitModel(jobOf(model, examples, rows, goal), runtime), examples.features, asked);
}

/** The least squared error of any one cut, with missing values on either side, by trying them all. */
function bestCutScore({ features, y }) {
  const centre = mean(y);
  const score = (goesLeft) =>
    [true, false].reduce((sum, side) => {
      const own = [...y].filter((_, row) => goesLeft(row) === side);
      return sum + own.reduce((total, value) => total + value - centre, 0) ** 2 / (own.length + 1);
    }, 0);
  return Math.max(
    ...features.columns.flatMap((x) =>
      [-Infinity, ...x].flatMap((cut) => [score((row) => x[row] <= cut), score((row) => !(x[row] > cut))]),
    ),
  );
}

describe('a tree', () => {
  test.each([1, 2, 3, 4, 5, 6])('makes the cut that an exhaustive search finds (seed %i)', async (seed) => {
    const data = trainingOf(
      50,
      (uniform, gauss) => [...Array.from({ length: 5 }, () => (uniform() < 0.2 ? NaN : gauss())), gauss()],
      { seed },
    );
    const fitted = await predictions(ONE_TREE, data, span(0, 50), span(0, 50));
    const centre = mean(data.y);
    const score = fitted.reduce((sum, value, row) => sum + (value - centre) * (data.y[row] - centre), 0);
    expect(score).toBeCloseTo(bestCutScore(data), 9);
  });

  test('finds the one useful feature among more than fit in one histogram pass', async () => {
    const data = trainingOf(300, (uniform) => {
      const x = Array.from({ length: 301 }, uniform);
      return [...x, Number(x[300] > 0.5)];
    });
    const fitted = await predictions(ONE_TREE, data, span(0, 300), span(0, 300));
    expect(mean(fitted.map((value, row) => Math.abs(value - data.y[row])))).toBeLessThan(0.05);
  });

  test('parts a category into any two sets of levels, and sends an unseen level with the larger', async () => {
    const data = trainingOf(402, (_, __, row) => [row < 400 ? row % 40 : 5000, Number((row % 40) % 3 === 0)], {
      levelCounts: [5001],
    });
    const fitted = await predictions(ONE_TREE, data, span(0, 400), span(0, 402));
    expect([...fitted.subarray(0, 400)].map(Math.round)).toEqual([...data.y.subarray(0, 400)]);
    expect(fitted[401]).toBe(fitted[1]);
  });

  test('learns from the fact that a value is missing', async () => {
    const data = trainingOf(200, (uniform, _, row) => (row % 4 ? [uniform(), 0] : [NaN, 1]));
    expect([...(await predictions(ONE_TREE, data, span(0, 200), span(0, 200)))].map(Math.round)).toEqual([...data.y]);
  });
});

describe('boosting and the forest', () => {
  const curve = trainingOf(6000, (uniform, gauss) => {
    const [x, z] = [uniform(), uniform()];
    return [x, z, uniform(), 4 * Math.sin(5 * x) * z + gauss()];
  });
  const [train, fresh] = [span(0, 1500), span(1500, 6000)];
  const error = (outputs, rows) => Math.sqrt(mean(outputs.map((value, i) => (value - curve.y[rows[i]]) ** 2)));

  test.each([
    { kind: 'boosting' },
    { kind: 'boosting', loss: 'absolute', rowShare: 0.5 },
    { kind: 'boosting', randomCuts: true, featureShare: 0.2 },
    { kind: 'forest', trees: 50 },
  ])('%o comes near the noise, and its held-out errors are those of new rows', async (model) => {
    const job = jobOf(model, curve, train);
    const { fitted, outputs } = await fitAndTry(job, runtime);
    const onNewRows = error(predictModel(fitted, curve.features, fresh), fresh);
    expect(onNewRows).toBeLessThan(1.12);
    expect(Math.abs(error(outputs, heldRows(job)) - onNewRows)).toBeLessThan(4 / Math.sqrt(2 * train.length));
  });

  test.each([0.1, 0.5, 0.9])('a quantile at %f has that share of new rows below it', async (level) => {
    const model = { kind: 'boosting', leaves: 4, leafRows: 50, learningRate: 0.1 };
    const ends = await predictions(model, curve, train, fresh, { kind: 'quantile', level });
    const below = mean(ends.map((end, i) => Number(curve.y[fresh[i]] < end)));
    expect(Math.abs(below - level)).toBeLessThan(4 * Math.sqrt(level * (1 - level) * (1 / 1500 + 1 / 4500)));
  });

  test('early stopping keeps few trees when there is nothing to learn', async () => {
    const noise = trainingOf(500, (uniform, gauss) => [uniform(), uniform(), gauss()]);
    const { model } = await tryModel(jobOf({ kind: 'boosting' }, noise, span(0, 500)), runtime);
    expect(model).toMatchObject({ earlyStopping: false });
    expect(model.kind === 'boosting' && model.trees).toBeLessThan(10);
  });

  test.each(['boosting', 'linear'])('%s is refused when it would not fit in memory', async (kind) => {
    const outcome = await attempt(() =>
      fitModel(jobOf({ kind }, curve, train), serialRuntime({ freeMemory: () => 100 })),
    );
    expect(outcome).toMatchObject({ problem: { code: 'not-enough-memory', key: 'model' } });
  });

  test.each(['boosting', 'forest', 'linear'])('%s stops when cancelled', async (kind) => {
    let calls = 0;
    const cancelling = serialRuntime({ cancelled: () => ++calls > 5 });
    const outcome = await attempt(() => fitModel(jobOf({ kind }, curve, train), cancelling));
    expect(outcome).toEqual({ ok: false, problem: CANCELLED });
  });
});

describe('with a unit', () => {
  // The feature names the patient, so a model that has seen one of a patient's rows knows them all.
  const patients = trainingOf(60, (uniform, gauss) => [uniform(), gauss()]);
  const visits = {
    ...trainingOf(600, (_, __, row) => [patients.features.columns[0][row % 60], patients.y[row % 60]]),
    units: span(0, 600).map((row) => row % 60),
  };

  test('each row is held out once, and never apart from its unit', () => {
    const parts = heldOutParts({ examples: visits, rows: span(0, 600), seed: 1 });
    expect(Int32Array.from(parts.flatMap(({ held }) => [...held])).sort()).toEqual(span(0, 600));
    for (const { kept, held } of parts) {
      const heldUnits = new Set(held.map((row) => row % 60));
      expect(kept.filter((row) => heldUnits.has(row % 60))).toHaveLength(0);
    }
  });

  test.each(['boosting', 'forest'])('%s cannot predict a held-out row from its twins', async (kind) => {
    const job = jobOf({ kind, trees: 50 }, visits, span(0, 600));
    const { outputs } = await tryModel(job, runtime);
    const errors = Array.from(heldRows(job), (row, i) => (visits.y[row] - outputs[i]) ** 2);
    expect(mean(errors)).toBeGreaterThan(0.8 * mean(visits.y.map((y) => y * y)));
  });
});
