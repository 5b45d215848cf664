import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { excelCautions } from '#electron/workers/export-cautions';
import { createSession } from '#electron/workers/session';
import { CANCELLED, refuse } from '#shared/problem';
import { refusal } from '../support/files';
import { everyTaskRecords, RECIPES } from '../support/recipes';
import { exportCsv, scratch } from '../support/sessions';

const RECORDS = everyTaskRecords(400, 1);

async function afterRun(printPdf = async () => Buffer.from('%PDF-')) {
  const files = scratch();
  const session = createSession({ runtime: serialRuntime, printPdf });
  const job = { data: files.writeCsv('data.csv', RECORDS), settings: RECIPES.supplied };
  await session.run(job);
  const write = (changed) =>
    session.exportResults({
      of: 'run',
      folder: files.path(),
      formats: ['csv'],
      csvStyle: 'comma',
      report: {},
      ...changed,
    });
  return { files, session, job, write, calibration: files.path('model.equicover') };
}

test('an export that fails leaves the earlier calibration, and one whose calibration fails leaves the results', async () => {
  const { files, write, calibration } = await afterRun(async () => refuse(CANCELLED));
  files.write('model.equicover', 'earlier');
  await refusal(write({ calibration, formats: ['csv', 'pdf'] }));
  await refusal(write({ calibration, folder: files.path('data.csv', 'out') }));
  await refusal(write({ calibration: files.path('data.csv', 'model.equicover') }));
  await refusal(write({ calibration: files.path('groups.csv') }));
  expect([files.read('model.equicover'), readdirSync(files.path())]).toEqual([
    'earlier',
    ['data.csv', 'model.equicover'],
  ]);
});

test('report options set or cleared after the run are in the saved calibration', async () => {
  const { session, job, calibration } = await afterRun();
  await session.run({ ...job, settings: { ...job.settings, report: { minCell: 3 } } });
  for (const report of [{ minCell: 11, title: 'March' }, {}]) {
    await session.saveCalibration({ path: calibration, report });
    expect((await session.apply({ calibration, data: job.data })).summary.analysis.report).toEqual(report);
  }
});

test('after a table is refused, the table before it is not exported in its place', async () => {
  const { files, session, job, write, calibration } = await afterRun();
  await write({ calibration });
  await session.apply({ calibration, data: job.data });
  const problem = await refusal(
    session.apply({ calibration, data: files.writeCsv('short.csv', [{ sex: 'F', a: 1 }]) }),
  );
  expect([problem.code, problem.key]).toEqual(['missing-column', undefined]);
  expect(await refusal(exportCsv(session, 'applied', files.path()))).toMatchObject({ code: 'no-result' });
});

test('every older result beside an export is named, and so is the risk to hidden groups', async () => {
  const { write } = await afterRun();
  expect((await write({ formats: ['csv', 'html', 'pdf'], csvStyle: 'semicolon' })).cautions).toEqual([]);
  expect((await write({ formats: ['pdf'], report: { minCell: 11 } })).cautions).toEqual([
    expect.stringMatching(/^test-rows.csv, groups.csv, summary.json and report.html .* older.* small groups/),
  ]);
  expect((await write({ formats: ['csv', 'html'] })).cautions).toEqual([
    expect.stringMatching(/^report.pdf .* is older/),
  ]);
});

test('a user’s own new-rows.csv is neither called an old result nor offered for replacing', async () => {
  const { files, session, write } = await afterRun();
  files.writeCsv('new-rows.csv', RECORDS);
  const { files: written, cautions } = await write({});
  expect([written, cautions]).toEqual([['test-rows.csv', 'groups.csv', 'summary.json'], []]);
  expect(await session.exportNames({ of: 'run', formats: ['csv'] })).toEqual(written);
});

test('rows beyond a sheet of Excel are pointed out', () => {
  expect(excelCautions('new-rows.csv', 1_048_575)).toEqual([]);
  expect(excelCautions('new-rows.csv', 1_048_576)).toEqual([expect.stringContaining('only the first 1,048,575')]);
});

test('an export that hides small groups names the files that hold every row all the same', async () => {
  const { write } = await afterRun();
  expect((await write({ formats: ['csv', 'xlsx'], report: { minCell: 11 } })).cautions).toEqual([
    expect.stringContaining('row is in test-rows.csv and results.xlsx, with no group hidden'),
  ]);
});
