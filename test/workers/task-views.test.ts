import { expect, onTestFinished, test } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { createSession } from '#electron/workers/session';
import { VIEWS } from '#shared/tasks/views';
import { everyTaskRecords, RECIPES } from '../support/recipes';
import { scratch } from '../support/sessions';

test('a task’s own tables and files reach the report and the export', async () => {
  const usual = VIEWS.regression;
  onTestFinished(() => void (VIEWS.regression = usual));
  const list = { columns: [{ heading: 'Balance' }, { heading: 'Alerts' }], lines: [['<b>One', '12 in 100']] };
  VIEWS.regression = {
    ...usual,
    parts: () => [{ title: 'Side by side', list }],
    files: { 'own.csv': { header: ['name', 'rows'], records: ({ summary }) => [['read', summary.rows.read]] } },
  };
  const files = scratch();
  const session = createSession({ runtime: serialRuntime, printPdf: async () => Buffer.from('%PDF-') });
  await session.run({ data: files.writeCsv('data.csv', everyTaskRecords(400, 1)), settings: RECIPES.supplied });
  await session.exportResults({
    of: 'run',
    folder: files.path(),
    formats: ['csv', 'html'],
    csvStyle: 'comma',
    report: {},
  });
  expect(files.read('own.csv')).toMatch(/name,rows\s+read,400/);
  expect(files.read('report.html')).toMatch(/Side by side[^]*&lt;b&gt;One[^]*12 in 100/);
});
