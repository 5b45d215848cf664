import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refusal } from '../support/files';
import { exportCsv, scratch, serialSession } from '../support/sessions';
import { everyTaskRecords, RECIPES } from '../support/recipes';

const RECORDS = everyTaskRecords(240, 1);

async function saved(settings, records = RECORDS) {
  const files = scratch();
  const session = serialSession();
  const data = files.writeCsv('data.csv', records);
  const { summary } = await session.run({ data, settings });
  const calibration = files.path('saved.equicover');
  const info = await session.saveCalibration({ path: calibration });
  /** Applies it as another month's session would. */
  const apply = async (newData) => {
    const later = serialSession();
    const result = await later.apply({
      calibration,
      data: typeof newData === 'string' ? newData : files.writeCsv('new.csv', newData),
    });
    await exportCsv(later, 'applied', files.path('applied'));
    return { ...result.summary, newRows: files.readCsv('applied', 'new-rows.csv') };
  };
  return { files, session, summary, info, data, calibration, apply };
}

const codes = ({ warnings }) => warnings.map(({ code }) => code);

test.each(Object.keys(RECIPES))('%s, saved and applied, answers each row as the run did', async (name) => {
  const { files, session, data, apply } = await saved(RECIPES[name]);
  await exportCsv(session, 'run', files.path('run'));
  const testRows = files.readCsv('run', 'test-rows.csv');
  const applied = await apply(data);
  expect(testRows.map(({ cp_row }) => applied.newRows[cp_row - 1])).toEqual(testRows);
  expect(codes(applied)).toContain('same-data');
});

test('a file with outcomes gets the audit that a run would give it, whatever its column order or spelling', async () => {
  const { summary, apply } = await saved(RECIPES.likelihood);
  const respelled = RECORDS.filter(({ role }) => role === 'test').map(({ x, z, sex, y }) => ({
    Y: y,
    ' Sex': sex.toLowerCase(),
    z,
    X: x,
  }));
  expect(await apply(respelled)).toMatchObject({ overall: summary.overall, groups: summary.groups });
});

test('a shift in the outcome fails the audit and moves no interval', async () => {
  const { apply } = await saved(RECIPES.window);
  const records = everyTaskRecords(400, 2);
  const unlabelled = await apply(records.map(({ x, z, sex }) => ({ x, z, sex })));
  const shifted = await apply(records.map((record) => ({ ...record, y: record.y + 6 })));
  expect([unlabelled.overall.verdict, shifted.overall.verdict]).toEqual(['no-test-rows', 'under-covered']);
  expect(shifted.newRows.map(({ cp_upper }) => cp_upper)).toEqual(unlabelled.newRows.map(({ cp_upper }) => cp_upper));
  expect(shifted.drift[0].tests.filter(({ drifted }) => drifted).map(({ of }) => of)).toEqual(['score']);
});

test('a missing column is named; unseen levels, rows outside the cohort and missing outputs get notes', async () => {
  const { apply } = await saved({ ...RECIPES.window, filter: [{ column: 'x', max: 1 }] });
  expect(await refusal(() => apply([{ x: 0.5, sex: 'F' }]))).toMatchObject({ code: 'missing-column', column: 'z' });
  const { newRows } = await apply([
    { x: 0.5, z: 0.5, sex: 'X' },
    { x: 2, z: 0.5, sex: 'F' },
    { x: 0.5, z: null, sex: 'F' },
  ]);
  expect(newRows).toMatchObject([
    { cp_upper: 'Inf', cp_note: expect.stringMatching(/unseen group in sex; unseen category in sex/) },
    { cp_note: expect.stringContaining('outside the cohort') },
    { cp_note: '', cp_covered: '' },
  ]);
  const vendor = await (
    await saved(RECIPES.supplied)
  ).apply([
    { sex: 'F', pred: null, sd: 1 },
    { sex: 'F', pred: 20, sd: 1 },
  ]);
  expect(vendor.newRows).toMatchObject([
    { cp_upper: '', cp_note: expect.stringContaining('"pred"') },
    { cp_prediction: '20' },
  ]);
});

test('what cells mean carries over to the new file', async () => {
  const written = (records) =>
    records.map((record, row) => ({ ...record, x: row === 3 ? '<5%' : `${(100 * record.x).toFixed(1)}%` }));
  const settings = { ...RECIPES.window, import: { percentAsFraction: true, unreadableAsMissing: ['x'] } };
  const { files, session, data, apply } = await saved(settings, written(RECORDS));
  const newData = files.writeCsv('next.csv', written(everyTaskRecords(40, 2)));
  await session.run({ data, newData, settings });
  await exportCsv(session, 'run', files.path('run'));
  expect((await apply(newData)).newRows).toEqual(files.readCsv('run', 'new-rows.csv'));
});

test('a new row with no unit is audited, and a filter on the outcome is never forgotten', async () => {
  const people = RECORDS.map((record, row) => ({ ...record, person: row }));
  const settings = {
    ...RECIPES.supplied,
    split: { kind: 'random', unit: 'person' },
    filter: [{ column: 'Y', max: 99 }],
  };
  const { summary, apply } = await saved(settings, people);
  const applied = await apply(
    people.slice(0, 40).map((record, row) => ({ ...record, person: row < 20 ? row % 5 : null })),
  );
  expect(applied.overall.testRows).toBe(25);
  for (const result of [summary, applied]) expect(codes(result)).toContain('filter-on-target');
});

test('outlier labels spelled another way are refused, not taken for clean rows', async () => {
  const worded = RECORDS.map((record) => ({ ...record, odd: record.odd ? 'yes' : 'no' }));
  const { apply } = await saved({ ...RECIPES['outliers-supplied'], outlierValue: 'yes' }, worded);
  expect((await refusal(() => apply(RECORDS))).code).toBe('unknown-outlier-value');
});

test('a class that the calibration never saw is a miss', async () => {
  const applied = await (await saved(RECIPES.sets)).apply([{ x: 0.5, z: 0.5, sex: 'M', grade: 'extreme' }]);
  expect(applied.overall).toMatchObject({ testRows: 1, covered: 0 });
  expect(codes(applied)).toContain('unknown-class');
});

test('saving says whether training rows are held, and never replaces the data', async () => {
  const { info, session, data } = await saved(RECIPES.knn);
  expect([info.holdsRows, (await saved(RECIPES.cqr)).info.holdsRows]).toEqual([true, false]);
  expect((await refusal(() => session.saveCalibration({ path: data }))).message).toContain('data.csv');
});

test('a newer, foreign or oversized file is refused by name', async () => {
  const { files, session, data, calibration } = await saved(RECIPES.supplied);
  const open = (path) => refusal(() => session.openCalibration({ calibration: path }));
  const newer = files.write('newer.equicover', files.read('saved.equicover').replace('"version":2', '"version":3'));
  expect(await open(newer)).toMatchObject({ code: 'newer-version', file: 'newer.equicover' });
  expect(await open(data)).toMatchObject({ code: 'not-a-calibration', file: 'data.csv' });
  truncateSync(calibration, 600e6);
  expect((await open(calibration)).message).toMatch(/saved\.equicover.*(large|MB)/);
});
