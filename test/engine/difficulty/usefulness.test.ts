import { expect, test } from 'vitest';
import { ESTIMATORS } from '#electron/engine/difficulty/estimators';
import { randomStream, shuffle } from '#electron/engine/stats/random';
import { rankCorrelation } from '#electron/engine/stats/summaries';
import { fitClassifier, predictClasses } from '#electron/engine/tasks/classification/classifier';
import { analysisOf, bandOf, runtime, span, trainingOf } from '../../support/learning';

const [TRAIN, TESTED] = [1500, 2000];
const [train, tested] = [span(0, TRAIN), span(TRAIN, TRAIN + TESTED)];

/** Five standard errors of the rank correlation between the errors and a u that knows nothing of them. */
const CHANCE = 5 / Math.sqrt(TESTED - 1);

/** The curve gets steeper and noisier along x, so that every kind of u has something to find. */
const noiseAt = (x) => 0.1 + 3 * x ** 2;
const curve = trainingOf(TRAIN + TESTED, (uniform, gauss) => {
  const x = uniform();
  return [x, uniform(), 30 * x ** 3 + noiseAt(x) * gauss()];
});
const BOOSTING = { kind: 'boosting', trees: 40, leaves: 6, learningRate: 0.2, earlyStopping: false };

async function regression(settings, uColumns: Float64Array[] = []) {
  const { u, prediction } = await bandOf({ model: BOOSTING, ...settings }, { ...curve, uColumns }, train, tested);
  return { u, errors: prediction.map((value, i) => Math.abs(curve.y[tested[i]] - value)) };
}

/** Three classes along x, which are confused near their borders. */
const classes = trainingOf(
  TRAIN + TESTED,
  (uniform, gauss) => {
    const x = 9 * uniform();
    return [x, Math.max(0, Math.min(2, Math.floor((x + 0.7 * gauss()) / 3)))];
  },
  { classCount: 3 },
);

async function classification(u) {
  const analysis = analysisOf({ task: 'classification', model: { kind: 'linear' }, u });
  const outputs = predictClasses(await fitClassifier(analysis, classes, train, runtime), classes, tested);
  const isWrong = (row, i) => Number(outputs.probabilities[3 * i + classes.y[row]] < 0.5);
  return { u: outputs.u, errors: Float64Array.from(tested, isWrong) };
}

const noise = curve.features.columns[0].map(noiseAt);
const CASES = {
  likelihood: () => regression({ u: { kind: 'likelihood' } }),
  window: () => regression({ u: { kind: 'window' } }),
  knn: () => regression({ u: { kind: 'knn' } }),
  'quantile-range': () => regression({ u: { kind: 'quantile-range' } }),
  perturbation: () => regression({ u: { kind: 'perturbation' } }),
  column: () => regression({ u: { kind: 'column', column: 'sd' } }, [noise]),
  ensemble: () => regression({ u: { kind: 'ensemble', members: 5 } }),
  'ensemble of trees': () => regression({ model: { kind: 'forest', trees: 20 }, u: { kind: 'ensemble' } }),
  'ensemble of columns': () =>
    regression({ u: { kind: 'ensemble', columns: ['a', 'b'] } }, [noise.map((sd) => -sd), noise]),
  entropy: () => classification({ kind: 'entropy' }),
  margin: () => classification({ kind: 'margin' }),
};

test('every u but none has a case here', () => {
  expect(Object.keys(ESTIMATORS).filter((kind) => !(kind in CASES))).toEqual(['none']);
});

test.each(Object.keys(CASES))('%s rises with the errors on new rows, as a useless u does not', async (name) => {
  const { u, errors } = await CASES[name]();
  expect(rankCorrelation(u, errors)).toBeGreaterThan(CHANCE);
  const shuffled = Float64Array.from(shuffle(span(0, TESTED), randomStream(1)), (place) => u[place]);
  for (const useless of [shuffled, u.map(() => 1)]) expect(rankCorrelation(useless, errors)).toBeLessThan(CHANCE);
});
