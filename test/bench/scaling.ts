import { costText, measureCommand } from './measure';
import { FEATURES, prepare } from './workloads';

const ROWS = 100_000;
const COLUMNS = FEATURES.slice(0, 8);

const kind = (name) => ({ kind: name });
const BASE = { features: COLUMNS, groups: ['sex', 'site'] };
// A fixed number of trees: with early stopping, more rows rightly earn more of them.
const BOOSTING = { kind: 'boosting', trees: 100, earlyStopping: false };
const regression = (settings) => ({ ...BASE, task: 'regression', target: 'y', model: BOOSTING, ...settings });
const sets = (settings) => ({ ...BASE, task: 'classification', target: 'grade', model: BOOSTING, ...settings });
const each = (names, make) => names.map((name) => make(name));

const CASES = [
  ...each(['none', 'likelihood', 'window', 'knn', 'quantile-range', 'perturbation', 'ensemble'], (u) => [
    `u ${u}`,
    regression({ u: kind(u) }),
  ]),
  ...each(['forest', 'linear', 'auto'], (model) => [model, regression({ model: kind(model) })]),
  ...each(['cqr', 'cv+'], (method) => [method, regression({ method: kind(method) })]),
  ...each(['direct', 'pairwise'], (surrogate) => [
    surrogate,
    regression({ method: kind('cv+'), surrogate: kind(surrogate) }),
  ]),
  ['overlapping', regression({ balance: 'overlapping' })],
  ...each(['entropy', 'margin'], (u) => [`sets, u ${u}`, sets({ u: kind(u) })]),
  ['sets, cv+', sets({ method: kind('cv+') })],
  ...each(['isolation-forest', 'knn', 'mahalanobis', 'auto'], (model) => [
    `outliers, ${model}`,
    { ...BASE, task: 'outliers', model: kind(model) },
  ]),
];

/** What ten times the rows costs, for every method and u. */
export function scaling(shrink, runs) {
  for (const [name, settings] of CASES) {
    const workload = { shares: [0.5, 0.25], columns: [...COLUMNS, 'sex', 'site', 'grade'], settings };
    const [small, large] = [ROWS, 10 * ROWS].map((rows) =>
      measureCommand(prepare('scaling', { ...workload, rows: Math.ceil(rows / shrink) }), runs),
    );
    const growth = `×${(large.seconds / small.seconds).toFixed(1)} time, ×${(large.megabytes / small.megabytes).toFixed(1)} memory`;
    console.log(`${name}: ${costText(small)} → ${costText(large)}; ${growth}`);
  }
}
