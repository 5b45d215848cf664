import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { serialRuntime } from '#electron/engine/runtime';
import { analyse, BY_ROLE, noisyCurve, resultRecords, SUPPLIED } from '../../support/analyses';
import { tableOf } from '../../support/tables';

const SMALL = { kind: 'boosting', trees: 15 };
const BASE = { features: ['x', 'z', 'sex'], model: SMALL, groups: ['sex'], split: BY_ROLE };
const AUTO = { kind: 'auto' };
const FITTED_U = ['likelihood', 'window', 'knn', 'quantile-range', 'perturbation', 'ensemble'];

const SPLIT_RECIPES = [
  ...FITTED_U.map((kind) => ({ u: { kind } })),
  { model: SUPPLIED, u: { kind: 'likelihood' } },
  { model: { kind: 'forest', trees: 10 }, u: { kind: 'ensemble' }, transform: 'log' },
  { method: { kind: 'cqr' } },
  { model: AUTO, method: AUTO, u: AUTO },
];
const PLUS_RECIPES = [
  { method: { kind: 'cv+', folds: 3 }, u: { kind: 'likelihood' } },
  { method: { kind: 'jackknife+' }, model: { kind: 'linear' } },
];

async function columnsAfterChanging(role, recipe, names) {
  const records = noisyCurve(320, 1).map((record) => (record.role === role ? { ...record, y: 3 * record.y } : record));
  const rows = resultRecords((await analyse(records, { ...BASE, ...recipe })).test);
  return names.map((name) => rows.map((row) => row[name]));
}

test.each([...SPLIT_RECIPES, ...PLUS_RECIPES])("test rows' targets move no interval: %j", async (recipe) => {
  const names = ['cp_lower', 'cp_upper'];
  expect(await columnsAfterChanging('test', recipe, names)).toEqual(await columnsAfterChanging('', recipe, names));
});

test.each(SPLIT_RECIPES)("calibration rows' targets move the ends, and neither f nor u: %j", async (recipe) => {
  const names = ['cp_upper', 'cp_prediction', 'cp_u'];
  const [movedEnds, ...moved] = await columnsAfterChanging('calibration', recipe, names);
  const [ends, ...unmoved] = await columnsAfterChanging('', recipe, names);
  expect(moved).toEqual(unmoved);
  expect(movedEnds).not.toEqual(ends);
});

test("a test row's label changes no set, even when it names a new class", async () => {
  const method = { kind: 'split', score: 'aps', randomized: true };
  const settings = { ...BASE, task: 'classification', method, balance: 'classes' };
  const setsWith = async (label) => {
    const records = noisyCurve(320, 1).map((record, row) => ({
      ...record,
      y: row === 3 ? label : record.y < 25 ? 'low' : 'high',
    }));
    return resultRecords((await analyse(records, settings)).test);
  };
  const [known, unknown] = [await setsWith('low'), await setsWith('rare')];
  expect(unknown.map(({ cp_set }) => cp_set)).toEqual(known.map(({ cp_set }) => cp_set));
  expect(unknown[0].cp_covered).toBe(0);
});

test('a change of α, balance or tolerance fits and predicts nothing again', async () => {
  const [table, pipeline, runtime] = [tableOf(noisyCurve(400, 1)), createPipeline(), serialRuntime()];
  const settings = { ...BASE, u: { kind: 'likelihood' } };
  await analyse(table, settings, { pipeline, runtime });
  const tasks = [];
  const watched = { ...runtime, map: (task, inputs) => (tasks.push(task.name), runtime.map(task, inputs)) };
  for (const change of [{ alpha: 0.2 }, { balance: 'none' }, { tolerance: 0.01 }, { groups: [] }]) {
    await analyse(table, { ...settings, ...change }, { pipeline, runtime: watched });
  }
  expect(tasks).toEqual([]);
});

test('whatever was run before, a run gives what a fresh start gives', async () => {
  const records = noisyCurve(240, 2);
  const table = tableOf(records);
  const newRecords = tableOf(noisyCurve(30, 3));
  const choices = {
    alpha: [0.1, 0.25],
    seed: [1, 2],
    groups: [['sex'], [], ['sex', { column: 'x', cuts: [0.5] }]],
    balance: ['groups', 'none'],
    split: [BY_ROLE, { kind: 'random' }, { kind: 'ordered', column: 'z' }],
    features: [
      ['x', 'z'],
      ['x', 'sex'],
    ],
    transform: ['none', 'log'],
    bounds: [undefined, { max: 30 }],
    filter: [[], [{ column: 'x', min: 0.1 }]],
    recipe: [
      { model: { kind: 'linear' } },
      { model: { kind: 'linear' }, method: { kind: 'cv+', folds: 3 } },
      { model: SUPPLIED, u: { kind: 'window', column: 'x' } },
      { model: SUPPLIED, u: { kind: 'column', column: 'x' } },
      { model: { kind: 'boosting', trees: 5 }, method: { kind: 'cqr' } },
    ],
  };
  const pipeline = createPipeline();
  const state = Object.fromEntries(Object.entries(choices).map(([key, values]) => [key, values[0]]));
  const changes = fc.sample(fc.tuple(fc.constantFrom(...Object.keys(choices)), fc.nat()), { seed: 1, numRuns: 120 });
  for (const [key, pick] of changes) {
    state[key] = choices[key][pick % choices[key].length];
    const { recipe, ...rest } = state;
    const [kept, fresh] = [
      await analyse(table, { ...rest, ...recipe }, { pipeline, newRecords }),
      await analyse(table, { ...rest, ...recipe }, { newRecords }),
    ];
    expect(kept.findings).toEqual(fresh.findings);
    expect([kept.test, kept.fresh].map(resultRecords)).toEqual([fresh.test, fresh.fresh].map(resultRecords));
  }
});
