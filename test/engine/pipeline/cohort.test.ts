import { expect, test } from 'vitest';
import { eligibleRows, partitionRows } from '#electron/engine/data/cohort';
import { assignGroups } from '#electron/engine/data/grouping';
import { outcomeSettings } from '#electron/engine/data/outcome';
import { requiredOf } from '#electron/engine/data/screening';
import { taskOf } from '#electron/engine/tasks/tasks';
import { checkSettings } from '#shared/analysis/check';
import { analyse, BY_ROLE, codesOf, noisyCurve, resultRecords, simulate, SUPPLIED } from '../../support/analyses';
import { refusal } from '../../support/files';
import { tableOf } from '../../support/tables';

function cohortOf(records, settings) {
  const analysis = checkSettings({ task: 'regression', target: 'y', ...settings });
  const [table, reader] = [tableOf(records), taskOf(analysis).outcome];
  const outcome = outcomeSettings(analysis, reader);
  const eligible = eligibleRows({ ...analysis, outcome, required: requiredOf(analysis) }, { table, reader });
  const grouping = assignGroups(table, analysis.groups, eligible.filtered.kept);
  return { ...partitionRows({ ...analysis, outcome }, { eligible, reader, grouping }), grouping };
}

const sizes = ({ parts }) => Object.values(parts).map((rows: Int32Array) => rows.length);

test('a random split gives every cell its shares, and a row alone in its cell each share as its chance', () => {
  const records = simulate(41, 1, (_, gauss, row) => ({ site: row ? 'large' : 'alone', x: gauss(), y: gauss() }));
  const draws = 2000;
  const counts = [0, 0, 0];
  for (let seed = 0; seed < draws; seed++) {
    const cohort = cohortOf(records, { groups: ['site'], seed });
    counts[cohort.partOf[0]]++;
    expect(sizes(cohort).map((size, part) => size - Number(cohort.partOf[0] === part))).toEqual([20, 10, 10]);
  }
  [0.5, 0.25, 0.25].forEach((share, part) =>
    expect(Math.abs(counts[part] / draws - share)).toBeLessThan(4 * Math.sqrt((share * (1 - share)) / draws)),
  );
});

test('with nothing to fit, no row is spent on training', () => {
  expect(sizes(cohortOf(noisyCurve(100, 1), { model: SUPPLIED }))).toEqual([0, 50, 50]);
  expect(sizes(cohortOf(noisyCurve(100, 1), { model: SUPPLIED, u: { kind: 'likelihood' } }))).toEqual([50, 25, 25]);
});

test('a unit stays in one part, and calibration and the audit count it once', async () => {
  const records = noisyCurve(600, 1).map((record, row) => ({ ...record, person: row % 100 }));
  const settings = { model: SUPPLIED, groups: ['sex'], split: { kind: 'random', unit: 'person' } };
  const { partOf } = cohortOf(records, settings);
  expect(records.every((_, row) => partOf[row] === partOf[row % 100])).toBe(true);
  const { findings, test: run } = await analyse(records, settings);
  const { overall, rows } = findings;
  expect([overall.calibrationRows, overall.testRows]).toEqual([rows.calibration / 6, rows.test / 6]);
  expect(resultRecords(run).filter(({ cp_note }) => cp_note === null)).toHaveLength(overall.testRows);
  const straddling = await refusal(() => cohortOf(records, { ...settings, split: { ...BY_ROLE, unit: 'sex' } }));
  expect(straddling.code).toBe('unit-in-two-parts');
});

test('an ordered split trains on the oldest rows, keeps a day together, and promises nothing', async () => {
  const records = noisyCurve(200, 1).map((record, row) => ({ ...record, day: 19 - Math.floor(row / 10) }));
  const settings = { model: { kind: 'linear' }, groups: ['sex'], split: { kind: 'ordered', column: 'day' } };
  const { partOf } = cohortOf(records, settings);
  expect([...partOf]).toEqual(records.map(({ day }) => (day < 10 ? 0 : day < 15 ? 1 : 2)));
  const run = await analyse(records, settings);
  expect(codesOf(run)).toContain('ordered-split');
  expect(run.findings.groups.some(({ guaranteed }) => guaranteed)).toBe(false);
});

test('every row is accounted for: filtered, excluded by reason and group, or given a part', async () => {
  const records = simulate(100, 1, (_, gauss, row) => ({
    age: row,
    sex: row % 2 ? 'M' : 'F',
    pred: row === 31 ? null : 0,
    y: row === 30 || row === 32 || row === 5 ? null : gauss(),
  }));
  const filter = [
    { column: 'AGE', min: 18, max: 97 },
    { column: 'sex', in: ['f', 'M'] },
  ];
  const { rows, flow } = (await analyse(records, { model: SUPPLIED, groups: ['Sex'], filter })).findings;
  expect(rows).toMatchObject({ read: 100, filtered: 20, excluded: 3 });
  expect(rows.calibration + rows.test).toBe(77);
  expect(flow.filters.map(({ removed }) => removed)).toEqual([20, 0]);
  expect(flow.groups).toMatchObject([
    { label: 'Everyone', rows: 80, excluded: [2, 1] },
    { label: 'sex=F', rows: 40, excluded: [2, 0] },
    { label: 'sex=M', rows: 40, excluded: [0, 1] },
  ]);
});

test('known outliers only ever go to test, whatever the split column says', () => {
  const records = noisyCurve(40, 1).map((record, row) => ({ ...record, y: row < 4 ? 'Yes' : 'no' }));
  const { partOf } = cohortOf(records, { task: 'outliers', outlierValue: 'yes', split: BY_ROLE });
  expect([...partOf.subarray(0, 8)]).toEqual([2, 2, 2, 2, 0, 1, 0, 2]);
});

test('a column audited without being balanced enters no threshold', async () => {
  const records = noisyCurve(800, 1).map((record) => ({ ...record, ethnicity: record.z < 0.5 ? 'a' : 'b' }));
  const base = { model: SUPPLIED, split: BY_ROLE };
  const audited = await analyse(records, { ...base, groups: ['ethnicity', 'sex'], balanceOn: ['sex'] });
  const plain = await analyse(records, { ...base, groups: ['sex'] });
  expect(audited.test.answers.upper).toEqual(plain.test.answers.upper);
  expect(audited.findings.groups.filter(({ guaranteed }) => guaranteed).map(({ label }) => label)).toEqual([
    'sex=F',
    'sex=M',
  ]);
});

const CLASSES = { task: 'classification', model: { kind: 'supplied', probabilities: { a: 'pa', b: 'pb' } } };

test.each([
  [
    'a missing column',
    { target: 'outcom' },
    {},
    { code: 'missing-column', remedy: expect.stringContaining('"outcome"') },
  ],
  ['text in the target', { target: 'y' }, { y: 'high' }, { code: 'not-numbers', column: 'y' }],
  ['a u of 0', { u: { kind: 'column', column: 'sd' } }, { sd: 0 }, { code: 'u-not-positive', line: 9 }],
  ['a log of 0', { transform: 'log' }, { outcome: 0 }, { code: 'outside-transform', line: 9 }],
  ['an unknown part', { split: BY_ROLE }, { role: 'holdout' }, { code: 'bad-part', line: 9 }],
  ['a label with no column', { ...CLASSES, target: 'y' }, { y: 'c' }, { code: 'label-without-column', line: 9 }],
  ['a percentage', { ...CLASSES, target: 'y' }, { pa: 60 }, { code: 'not-a-probability', line: 9, column: 'pa' }],
  ['probabilities short of 1', { ...CLASSES, target: 'y' }, { pa: 0.2 }, { code: 'probabilities-do-not-sum', line: 9 }],
  ['a filter that leaves nothing', { filter: [{ column: 'sd', min: 5 }] }, {}, { code: 'no-rows', key: 'filter' }],
  ['a fit with no train rows', { model: { kind: 'linear' }, split: BY_ROLE }, {}, { code: 'too-few-rows' }],
  [
    'a mistyped outlier value',
    { task: 'outliers', target: 'y', outlierValue: 'x', model: { kind: 'knn' } },
    {},
    { code: 'unknown-outlier-value' },
  ],
])('%s is refused with its place', async (_, settings, change, expected) => {
  const records = simulate(40, 1, (uniform, _gauss, row) => ({
    ...{ outcome: 1 + uniform(), y: row % 2 ? 'a' : 'b', pred: 1, sd: 1, pa: 0.6, pb: 0.4 },
    role: row < 20 ? 'calibration' : 'test',
    ...(row === 7 && change),
  }));
  expect(await refusal(() => analyse(records, { target: 'outcome', model: SUPPLIED, ...settings }))).toMatchObject(
    expected,
  );
});

test('more cells than the limit are refused', async () => {
  const records = simulate(10_201, 1, (_, gauss, row) => ({
    a: row % 101,
    b: Math.floor(row / 101),
    pred: 0,
    y: gauss(),
  }));
  expect((await refusal(() => cohortOf(records, { model: SUPPLIED, groups: ['a', 'b'] }))).code).toBe(
    'too-many-groups',
  );
});
