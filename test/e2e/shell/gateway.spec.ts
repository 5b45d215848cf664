import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, ROOT, test } from '../support/app';
import { openCohort, SETTINGS, writeCohort } from './cohort';

const refused = (code: string) => ({ ok: false, problem: { code } });

test('a malformed request is refused, and half-finished settings are kept but not run or saved', async ({
  app,
  folder,
}) => {
  const draft = await openCohort(app, folder);
  const malformed = [
    ['constructor', null],
    [7, null],
    ['run', null],
    ['run', { ...draft, data: join(folder, 'cohort.csv') }],
    ['rows', { source: 'test', query: { start: -1, count: 10 } }],
    ['exportResults', { of: 'run', formats: ['csv'], csvStyle: 'comma', report: {}, folder }],
    ['saveAnalysis', { draft: { ...draft, settings: { ...SETTINGS, data: 'other.csv' } }, saveAs: false }],
  ];
  for (const [name, request] of malformed) {
    expect(await app.attempt(name as any, request), JSON.stringify(request)).toMatchObject({
      problem: { code: expect.stringMatching(/^(bad-value|unknown-key)$/) },
    });
  }

  const unfinished = { ...draft, settings: { ...SETTINGS, alpha: 7 } };
  expect(await app.attempt('keepDraft', { draft: unfinished })).toEqual({ ok: true, value: null });
  expect(await app.attempt('run', unfinished)).toMatchObject({ problem: { key: 'alpha' } });
  expect(await app.attempt('saveAnalysis', { draft: unfinished, saveAs: false })).toMatchObject({
    problem: { key: 'alpha' },
  });
});

test('a file is reached only by a handle that was given out for that use', async ({ app, folder }) => {
  const draft = await openCohort(app, folder);
  const table = join(folder, 'cohort.csv');
  const before = await readFile(table, 'utf8');

  const outcomes = [
    await app.attempt('inspect', { data: { handle: table, name: table } }),
    await app.attempt('openRecent', { file: { handle: table, name: 'cohort.csv' } }),
    await app.attempt('run', { ...draft, newData: { handle: '__proto__', name: table } }),
    await app.attempt('saveAnalysis', { draft: { ...draft, file: draft.data }, saveAs: false }),
    await app.attempt('showFolder', { folder: draft.data }),
  ];
  for (const outcome of outcomes) expect(outcome).toMatchObject(refused('unknown-file'));
  expect(await readFile(table, 'utf8')).toBe(before);

  const forged = await app.page.evaluate((path) => (window as any).equicover.openDropped(new File([], path)), table);
  expect(forged).toMatchObject(refused('not-a-file'));
});

test('a file that the user drops is opened', async ({ app, folder }) => {
  const { table } = await writeCohort(folder);
  await app.page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('input'), { type: 'file', id: 'dropped' })),
  );
  const input = app.page.locator('#dropped');
  await input.setInputFiles(table);
  const outcome = await input.evaluate((input: any) => (window as any).equicover.openDropped(input.files[0]));
  expect(outcome).toMatchObject({ value: { kind: 'table', file: { name: 'cohort.csv' } } });
});

test('another window is refused, though it shows the same page with the same bridge', async ({ app }) => {
  const outcome = await app.electron.evaluate(
    async ({ BrowserWindow }, [preload, address]) => {
      const other = new BrowserWindow({ show: false, webPreferences: { partition: 'window', preload } });
      await other.loadURL(address);
      const answer = await other.webContents.executeJavaScript("equicover.call('start', null)");
      other.destroy();
      return answer;
    },
    [join(ROOT, 'out/preload/preload.cjs'), app.page.url()],
  );
  expect(outcome).toMatchObject(refused('foreign-sender'));
});
