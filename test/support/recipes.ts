import { noisyCurve } from './analyses';

/** Rounded as real data is, with a number, a class and an outlier label to predict, and a vendor's outputs. */
export function everyTaskRecords(count, seed) {
  const round = (value) => Number(value.toFixed(3));
  return noisyCurve(count, seed).map(({ x, z, sex, pred, y, role }, row) => ({
    ...{ x: round(x), z: row % 17 === 0 ? null : round(z), sex, role, y: round(y) },
    ...{ grade: y < 23 ? 'low' : y < 27 ? 'mid' : 'high', ill: Number(y > 25), odd: Number(row % 40 === 3) },
    ...{
      pred: round(pred),
      lo: round(pred - 1 - x),
      hi: round(pred + 1),
      sd: round(0.3 + x),
      risk: round(0.1 + 0.8 * x),
    },
  }));
}

const BASE = { features: ['x', 'z', 'sex'], groups: ['sex'], split: { kind: 'column', column: 'role' } };
const BOOSTING = { kind: 'boosting', trees: 6, leaves: 4 };
const FOREST = { kind: 'forest', trees: 3 };
const LINEAR = { kind: 'linear' };
const AUTO = { kind: 'auto' };
const CV = { kind: 'cv+', folds: 2 };
const ENDS = { kind: 'supplied', lower: 'lo', upper: 'hi' };

const regression = (settings) => ({ ...BASE, task: 'regression', target: 'y', model: BOOSTING, ...settings });
const classification = (settings) => ({ ...BASE, task: 'classification', target: 'grade', ...settings });
const outliers = (model) => ({ ...BASE, task: 'outliers', target: 'odd', outlierValue: 1, model });

/** Between them, these fit every kind of thing that a saved calibration can hold. */
export const RECIPES = {
  likelihood: regression({ u: { kind: 'likelihood' }, transform: 'log' }),
  window: regression({ model: LINEAR, u: { kind: 'window' } }),
  knn: regression({
    model: LINEAR,
    u: { kind: 'knn' },
    groups: ['sex', { column: 'x', cuts: [0.5] }],
    balance: 'overlapping',
  }),
  'quantile-range': regression({ u: { kind: 'quantile-range' } }),
  perturbation: regression({ model: LINEAR, u: { kind: 'perturbation' } }),
  bootstrap: regression({ model: LINEAR, u: { kind: 'ensemble', members: 3 } }),
  forest: regression({ model: FOREST, u: { kind: 'ensemble' } }),
  cqr: regression({ method: { kind: 'cqr' } }),
  'average-cqr': regression({ model: { kind: 'average', members: [BOOSTING, LINEAR] }, method: { kind: 'cqr' } }),
  'cv-plus': regression({ method: CV }),
  'jackknife-plus': regression({ model: LINEAR, method: { kind: 'jackknife+' } }),
  direct: regression({ model: LINEAR, method: CV, surrogate: { kind: 'direct' } }),
  pairwise: regression({ model: LINEAR, method: CV, surrogate: { kind: 'pairwise' } }),
  supplied: regression({ model: { kind: 'supplied', prediction: 'pred' }, u: { kind: 'column', column: 'sd' } }),
  'supplied-ensemble': regression({
    model: { kind: 'supplied', prediction: 'pred' },
    u: { kind: 'ensemble', columns: ['lo', 'hi'] },
  }),
  'supplied-cqr': regression({ model: ENDS, method: { kind: 'cqr' } }),
  'as-given': regression({ model: ENDS, method: { kind: 'as-given' } }),
  sets: classification({ model: BOOSTING, u: { kind: 'entropy' }, balance: 'groups-and-classes' }),
  'sets-forest': classification({ model: FOREST, method: { kind: 'split', score: 'raps', randomized: true } }),
  'sets-cv-plus': classification({ model: LINEAR, method: CV, u: { kind: 'margin' } }),
  'sets-direct': classification({ model: LINEAR, method: CV, surrogate: { kind: 'direct' } }),
  'sets-pairwise': classification({ model: LINEAR, method: CV, surrogate: { kind: 'pairwise' } }),
  'sets-grade': classification({ target: 'ill', model: { kind: 'supplied', score: 'pred' } }),
  'sets-supplied': classification({
    target: 'ill',
    model: { kind: 'supplied', probabilities: { 1: 'risk' }, otherClass: 0 },
  }),
  'isolation-forest': outliers({ kind: 'isolation-forest', trees: 5 }),
  'outliers-knn': outliers({ kind: 'knn' }),
  mahalanobis: outliers({ kind: 'mahalanobis' }),
  'outliers-auto': outliers(AUTO),
  'outliers-supplied': outliers({ kind: 'supplied', score: 'pred' }),
};
