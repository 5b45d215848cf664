import { expect, test } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { createSession } from '#electron/workers/session';
import { refusal } from '../support/files';
import { exportCsv, scratch, serialSession } from '../support/sessions';
import { everyTaskRecords, RECIPES } from '../support/recipes';

const RECORDS = everyTaskRecords(400, 1);
const FIRST_PAGE = { source: 'test', query: { start: 0, count: 5 } } as const;

test('a refused, cancelled or merely tried run leaves the last result in place', async () => {
  let cancelled = false;
  const session = createSession({ runtime: () => serialRuntime({ cancelled: () => cancelled }), printPdf: undefined });
  const data = scratch().writeCsv('data.csv', RECORDS);
  await session.run({ data, settings: RECIPES.supplied });
  const page = await session.rows(FIRST_PAGE);
  await refusal(() => session.run({ data, settings: { ...RECIPES.supplied, target: 'nothing' } }));
  const tried = await session.tryOut({ data, settings: { ...RECIPES.cqr, seed: 2 } });
  cancelled = true;
  expect((await refusal(() => session.run({ data, settings: RECIPES.forest }))).code).toBe('cancelled');
  expect(await session.rows(FIRST_PAGE)).toEqual(page);
  expect(tried.summary.tried).toEqual({ runs: 2, seeds: 2 });
});

test('a file that changes is read again, and the change is pointed out', async () => {
  const [files, session] = [scratch(), serialSession()];
  const job = { data: files.writeCsv('data.csv', RECORDS), settings: RECIPES.supplied };
  const dataSha256 = (await session.run(job)).summary.data.sha256;
  files.writeCsv('data.csv', RECORDS.slice(4));
  const { rows, warnings } = (await session.run({ ...job, dataSha256 })).summary;
  expect([rows.read, warnings[0].code]).toEqual([396, 'data-changed']);
});

test("a group's rows are the ones that its figures count", async () => {
  const session = serialSession();
  const { summary } = await session.run({
    data: scratch().writeCsv('data.csv', RECORDS),
    settings: RECIPES['sets-forest'],
  });
  for (const { pairs, testRows, covered } of summary.groups) {
    const total = async (filters) =>
      (await session.rows({ source: 'test', query: { start: 0, count: 1, group: pairs, filters } })).total;
    expect([await total([]), await total([{ column: 'cp_covered', min: 1 }])]).toEqual([testRows, covered]);
  }
});

test('new data is answered beside the test rows, as its own batch', async () => {
  const [files, session] = [scratch(), serialSession()];
  const newData = files.writeCsv('new.csv', [
    { sex: 'F', z: 0.5, x: 40 },
    { sex: 'M', z: 0.5, x: 0.5 },
  ]);
  const { summary } = await session.run({
    data: files.writeCsv('data.csv', RECORDS),
    newData,
    settings: RECIPES['outliers-knn'],
  });
  await exportCsv(session, 'run', files.path('out'));
  expect(summary.newRows).toMatchObject({ rows: 2, flagged: 1 });
  expect(files.readCsv('out', 'new-rows.csv')).toMatchObject([
    { cp_row: '1', cp_flagged: '1', cp_reason: expect.stringMatching(/^x 40 \(usual/) },
    { cp_row: '2', cp_flagged: '0', cp_reason: '' },
  ]);
});
