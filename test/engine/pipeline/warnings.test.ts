import { expect, test } from 'vitest';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { serialRuntime } from '#electron/engine/runtime';
import { checkSettings } from '#shared/analysis/check';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { analyse, BY_ROLE, codesOf, noisyCurve, simulate, SUPPLIED } from '../../support/analyses';
import { tableOf } from '../../support/tables';

const LINE = { model: { kind: 'linear' }, features: ['x', 'z'] };
const curve = (change = (_record, _row) => ({})) =>
  noisyCurve(800, 1).map((record, row) => ({ ...record, ...change(record, row) }));
const warningOf = ({ findings }, code) => findings.warnings.map(wordWarning).find((warning) => warning.code === code);

test('a sound analysis gets no warning', async () => {
  expect(codesOf(await analyse(curve(), { ...LINE, groups: ['sex'] }))).toEqual([]);
});

test.each([
  ['leakage', curve(({ y }) => ({ z: (y - 25) ** 3 })), LINE],
  ['leakage', curve(({ x }) => ({ y: x < 0.3 || x > 0.8 ? 'ill' : 'well' })), { ...LINE, task: 'classification' }],
  ['skewed-target', curve(({ y }) => ({ y: Math.exp(y / 4) })), LINE],
  ['small-group', curve((_, row) => ({ sex: row < 8 ? 'X' : 'F' })), { ...LINE, groups: ['sex'] }],
  ['wasteful-u', curve(), { model: SUPPLIED, u: { kind: 'column', column: 'z' } }],
])('%s is pointed out, and its fix clears it or softens it', async (code, records, settings) => {
  const [fix] = warningOf(await analyse(records, settings), code).fixes;
  const after = warningOf(await analyse(records, { ...settings, ...fix.settings }), code);
  expect(after).toEqual(code === 'small-group' ? expect.objectContaining({ serious: false }) : undefined);
});

test.each([
  ['ties', curve(({ x }) => ({ pred: 0, y: Math.round(2 * x) })), { model: SUPPLIED }],
  ['no-better-than-no-model', curve(({ z }) => ({ pred: 50 * z })), { model: SUPPLIED }],
  ['outside-bounds', curve(), { model: SUPPLIED, bounds: { min: 22 } }],
  ['too-few-calibration-rows', curve(), { model: SUPPLIED, alpha: 0.001 }],
  ['drift', curve(({ y, role }) => ({ y: role === 'test' ? y + 3 : y })), { model: SUPPLIED, split: BY_ROLE }],
  [
    'auc-below-half',
    curve(({ x, z }) => ({ y: Number(z > x) })),
    { task: 'classification', model: { kind: 'supplied', probabilities: { 1: 'x' } } },
  ],
  [
    'rare-class',
    curve(({ x }, row) => ({ y: row < 7 ? 'rare' : x > 0.5 ? 'a' : 'b' })),
    { ...LINE, task: 'classification' },
  ],
  [
    'low-recall',
    curve((_, row) => ({ y: Number(row < 50) })),
    { task: 'outliers', outlierValue: 1, model: { kind: 'supplied', score: 'x' } },
  ],
  [
    'fdr-too-few-rows',
    curve(),
    {
      task: 'outliers',
      target: undefined,
      model: { kind: 'supplied', score: 'x' },
      method: { kind: 'split', control: 'fdr' },
    },
  ],
])('%s is pointed out', async (code, records, settings) => {
  expect(codesOf(await analyse(records, settings))).toContain(code);
});

test('bounds that outcomes break take the guarantee from every group', async () => {
  const { groups } = (await analyse(curve(), { model: SUPPLIED, groups: ['sex'], bounds: { min: 22 } })).findings;
  expect(groups.map(({ guaranteed }) => guaranteed)).toEqual([false, false]);
});

test('an id that repeats is pointed out until it is the unit, and is no feature either way', async () => {
  const table = tableOf(curve((_, row) => ({ patient: row % 200 })));
  table.columns.at(-1).idLike = true;
  const run = await analyse(table, { model: { kind: 'linear' } });
  expect(run.findings.analysis.features).not.toContain('patient');
  const [fix] = warningOf(run, 'repeated-id').fixes;
  expect(codesOf(await analyse(table, { model: { kind: 'linear' }, ...fix.settings }))).not.toContain('repeated-id');
});

test('the plan shows cells too small before a run, and offers overlapping balance, which bounds them all', async () => {
  const records = simulate(600, 1, (uniform, gauss) => ({
    a: Math.floor(6 * uniform()),
    b: Math.floor(6 * uniform()),
    pred: 0,
    y: gauss(),
  }));
  const settings = { task: 'regression', target: 'y', model: SUPPLIED, groups: ['a', 'b'] };
  const plan = await createPipeline().plan(tableOf(records), checkSettings(settings), serialRuntime());
  const { groups, overall } = (await analyse(records, settings)).findings;
  expect(plan.groups.map(({ calibrationRows }) => calibrationRows)).toEqual(
    groups.map(({ calibrationRows }) => calibrationRows),
  );
  expect(plan.groups.filter(({ tooSmall }) => tooSmall).reduce((sum, { testRows }) => sum + testRows, 0)).toBe(
    overall.unbounded,
  );
  expect(overall.unbounded).toBeGreaterThan(0);
  expect(
    (await analyse(records, { ...settings, ...wordWarning(plan.warnings[0]).fixes[0].settings })).findings.overall
      .unbounded,
  ).toBe(0);
});

test('the leakage check is redone when u starts to read the features', async () => {
  const [table, pipeline] = [tableOf(curve(({ y }) => ({ z: y }))), createPipeline()];
  const settings = { model: SUPPLIED, features: ['x', 'z'], split: BY_ROLE };
  expect(codesOf(await analyse(table, settings, { pipeline }))).not.toContain('leakage');
  expect(codesOf(await analyse(table, { ...settings, u: { kind: 'knn' } }, { pipeline }))).toContain('leakage');
});
