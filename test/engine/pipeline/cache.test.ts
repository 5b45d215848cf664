import { describe, expect, test } from 'vitest';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { randomStream } from '#electron/engine/stats/random';
import { conflictsOf } from '#shared/analysis/compatibility';
import { settingsSchema } from '#shared/analysis/schema';
import { attempt } from '#shared/problem';
import { analyse, BY_ROLE, resultRecords } from '../../support/analyses';
import { everyTaskRecords } from '../../support/recipes';
import { tableOf } from '../../support/tables';

/** `leak` gives the outcome away, so that there is a warning which comes and goes with the features and u. */
const recordsOf = (count, seed) =>
  everyTaskRecords(count, seed).map((record, row) => ({
    ...record,
    ...{ site: 'ABC'[row % 3], patient: `p${row >> 1}`, day: row, leak: record.y + 0.01 },
    ...{ y2: record.y + 5 * record.x, rare: Number(row % 23 === 1) },
  }));
const TABLE = tableOf(recordsOf(240, 1));
TABLE.columns.push({
  name: 'seen',
  type: 'date',
  values: Float64Array.from(TABLE.lines, (line) => Date.UTC(2024, 0, line)),
});
const NEW_TABLES = [tableOf(recordsOf(40, 2)), tableOf(recordsOf(30, 3))];

const LINEAR = { kind: 'linear' };
const BOOSTING = { kind: 'boosting', trees: 3, leaves: 4 };
const CV = { kind: 'cv+', folds: 2 };

const challengersOf = (...models) => [undefined, ...models.map((model) => [{ name: 'rival', model }])];

/** Values to try for each setting, beside leaving it out. Those that don't suit the other settings are passed over. */
const VALUES = {
  task: [],
  import: [{ decimal: '.' }],
  target: [],
  outlierValue: [0, 1],
  filter: [[{ column: 'x', min: 0.1 }], [{ column: 'site', in: ['A', 'B'] }]],
  transform: ['log', 'log1p'],
  bounds: [{ min: 0 }, { min: 21, max: 30 }],
  decisionThreshold: [24, 27],
  event: [1, 0],
  horizon: ['non-event', 'lost'].map((earlyExit) => ({ column: 'day', within: 200, earlyExit })),
  recalibrate: ['logistic', 'venn-abers'],
  gapTolerance: [0.02, 0.4],
  features: [['x'], ['x', 'z', 'sex'], ['x', 'site', 'leak']],
  model: [],
  challengers: [],
  method: [
    ...[{ kind: 'split' }, { kind: 'cqr' }, { kind: 'cqr', lowerTail: 0.3 }, { kind: 'as-given' }],
    ...[CV, { ...CV, folds: 3 }, { ...CV, foldColumn: 'site' }, { ...CV, score: 'aps' }],
    ...[
      { score: 'aps', randomized: true },
      { score: 'raps', kReg: 0, rankPenalty: 0.2 },
      { neverEmpty: true },
      { control: 'fdr' },
      { promise: 'both', cutoff: 0.4 },
      { promise: 'npv' },
    ].map((options) => ({ kind: 'split', ...options })),
  ],
  u: [
    ...['entropy', 'margin', 'window'].map((kind) => ({ kind })),
    ...['sd', 'leak'].map((column) => ({ kind: 'column', column })),
    { kind: 'column', column: 'sd', floor: 0.8 },
    { kind: 'knn', neighbours: 10 },
    { kind: 'perturbation', draws: 2 },
    { kind: 'ensemble', members: 2 },
  ],
  surrogate: [{ kind: 'direct' }],
  alpha: [0.05, 0.2],
  calibrationConfidence: [0.6, 0.8],
  tolerance: [0, 0.08],
  repeats: [2, 3],
  monitor: ['month', 'quarter'].map((period) => ({ column: 'seen', period })),
  groups: [['sex'], ['sex', 'site'], ['sex', { column: 'x', cuts: [0.5] }], ['sex', { column: 'x', cuts: [0.3] }]],
  balanceOn: [['sex'], ['site']],
  balance: ['none', 'groups', 'classes', 'groups-and-classes', 'overlapping', 'strictest'],
  minLevelRows: [1, 15],
  smallGroups: ['unbounded', 'pooled'],
  split: [
    BY_ROLE,
    { kind: 'random', train: 0.4 },
    { kind: 'random', unit: 'patient' },
    { kind: 'ordered', column: 'day' },
  ],
  seed: [1, 2],
  report: [{ title: 'Audit' }, { minCell: 20 }],
};

/** For each task, the settings that it starts from, and its own values. */
const TASKS = {
  regression: {
    start: { target: 'y', model: LINEAR },
    values: {
      target: ['y', 'y2'],
      challengers: challengersOf(BOOSTING, { kind: 'supplied', prediction: 'pred' }),
      model: [LINEAR, BOOSTING, { kind: 'supplied', prediction: 'pred', lower: 'lo', upper: 'hi' }],
    },
  },
  classification: {
    start: { target: 'ill', model: LINEAR },
    values: {
      challengers: challengersOf(BOOSTING, LINEAR),
      target: ['grade', 'ill'],
      model: [LINEAR, BOOSTING, { kind: 'supplied', score: 'pred' }],
    },
  },
  outliers: {
    start: { target: 'odd', outlierValue: 1, model: { kind: 'mahalanobis' } },
    values: {
      target: ['odd', 'rare', 'ill'],
      challengers: challengersOf({ kind: 'knn' }, { kind: 'supplied', score: 'pred' }),
      model: [{ kind: 'isolation-forest', trees: 5 }, { kind: 'knn' }, { kind: 'supplied', score: 'pred' }],
    },
  },
  risk: {
    start: { target: 'odd', model: LINEAR },
    values: {
      challengers: challengersOf(BOOSTING, { kind: 'supplied', score: 'z' }),
      target: ['odd', 'rare'],
      model: [LINEAR, BOOSTING, { kind: 'supplied', score: 'pred', reversed: true }],
    },
  },
};

/** How many times each setting is changed in each task. Raise it to search harder after a change to the stages. */
const ROUNDS = Number(process.env.CACHE_TEST_ROUNDS ?? 2);
const KEYS = Object.keys(settingsSchema.shape);
/** Another task needs another target and model, and a surrogate is too slow to carry through every other change. */
const TESTED_APART = ['task', 'surrogate'];
const COMMON = { features: ['x', 'z', 'sex'], groups: ['sex', 'site'] };
const startOf = (task) => ({ task, ...COMMON, ...TASKS[task].start });

/** All that a user sees of a run, or its refusal. */
function outcomeOf(settings, newRecords, pipeline) {
  return attempt(async () => {
    const { findings, plots, test, fresh } = await analyse(TABLE, settings, { newRecords, pipeline });
    return { findings, plots, rows: resultRecords(test), newRows: fresh && resultRecords(fresh) };
  });
}

/** Runs settings through one pipeline, and expects of each what a new pipeline gives. Says whether they were run. */
function warmRunner() {
  const pipeline = createPipeline();
  let before;
  return async (settings, newRecords) => {
    const warm = await outcomeOf(settings, newRecords, pipeline);
    const cold = await outcomeOf(settings, newRecords, createPipeline());
    expect(warm, `from ${JSON.stringify(before)} to ${JSON.stringify(settings)}`).toEqual(cold);
    before = settings;
    return cold.ok;
  };
}

test('every setting and every task has cases here', () => {
  expect(Object.keys(VALUES).sort()).toEqual(KEYS.toSorted());
  expect(Object.keys(TASKS).sort()).toEqual(settingsSchema.shape.task.options.toSorted());
});

describe.each([
  ['without', [undefined]],
  ['with', NEW_TABLES],
])('%s new data, the cache gives what a cold run does', (name, newTables) => {
  test.each(Object.keys(TASKS))('as each setting of %s changes in turn', async (task) => {
    const random = randomStream(1, 'cache', task, name);
    const shuffled = (items) =>
      items
        .map((item) => [random(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item);
    const valuesOf = (key) => TASKS[task].values[key] ?? [undefined, ...VALUES[key]];
    const changesOf = (settings, key) =>
      shuffled(valuesOf(key))
        .filter((value) => JSON.stringify(value) !== JSON.stringify(settings[key]))
        .map((value) => ({ ...settings, [key]: value }))
        .filter((changed) => conflictsOf(changed).length === 0);

    const keys = KEYS.filter((key) => !TESTED_APART.includes(key) && changesOf(startOf(task), key).length > 0);

    const run = warmRunner();
    const changed = new Set();
    let settings = startOf(task);
    for (let round = 0; round < ROUNDS; round++) {
      const newTable = newTables[round % newTables.length];
      await run(settings, newTable);
      for (const key of shuffled(keys)) {
        // Where the settings reached so far leave this one no other value, the walk starts again.
        if (changesOf(settings, key).length === 0) {
          settings = startOf(task);
          await run(settings, newTable);
        }
        for (const next of changesOf(settings, key)) {
          if (!(await run(next, newTable))) continue;
          settings = next;
          changed.add(key);
          break;
        }
      }
    }
    expect([...changed].sort()).toEqual(keys.toSorted());
  });

  test('as the task changes under the same target', async () => {
    const run = warmRunner();
    const tasks = Object.keys(TASKS);
    for (const task of [...tasks, ...tasks.toReversed()]) {
      const { outlierValue, model } = TASKS[task].start;
      expect(await run({ ...COMMON, task, target: 'odd', outlierValue, model }, newTables[0])).toBe(true);
    }
  });

  test('as α and the features change under an automatic choice', async () => {
    const run = warmRunner();
    let settings: any = { ...startOf('regression'), u: { kind: 'auto' } };
    for (const change of [{}, { alpha: 0.3 }, { features: ['z'] }]) {
      expect(await run((settings = { ...settings, ...change }), newTables[0])).toBe(true);
    }
  });
});

test('the cache gives what a cold run does as a surrogate comes and goes, and as its α changes', async () => {
  const run = warmRunner();
  let settings: any = { ...startOf('regression'), features: ['x'], method: CV };
  for (const change of [{}, { surrogate: VALUES.surrogate[0] }, { alpha: 0.3 }, { surrogate: undefined }]) {
    expect(await run((settings = { ...settings, ...change }), NEW_TABLES[0])).toBe(true);
  }
});
