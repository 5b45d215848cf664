import { existsSync } from 'node:fs';
import { readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { type App, expect, test } from '../support/app';
import { openAnalysis, openCohort, SETTINGS, writeCohort } from './cohort';

const PAGE = { source: 'test', query: { start: 0, count: 5 } } as const;

/** Has the session's thread ended as soon as it is next asked anything. */
function killThreadOnNextCall(app: App) {
  return app.electron.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker;
    const { postMessage } = prototype;
    prototype.postMessage = function () {
      prototype.postMessage = postMessage;
      void this.terminate();
    };
  });
}

test('a dead worker gives a message, tells the page, and the next run gives the same rows', async ({ app, folder }) => {
  const draft = await openCohort(app, folder);
  await app.call('run', draft);
  const rows = await app.call('rows', PAGE);
  const kinds = await app.page.evaluateHandle(() => {
    const kinds: string[] = [];
    (window as any).equicover.onEvent(({ kind }: any) => kinds.push(kind));
    return kinds;
  });

  await killThreadOnNextCall(app);
  expect(await app.attempt('run', draft)).toMatchObject({ problem: { code: 'worker-died' } });
  expect(await kinds.jsonValue()).toContain('results-lost');
  expect(await readFile(join(app.profile, 'faults.log'), 'utf8')).toContain('the session thread');

  await app.call('run', draft);
  expect(await app.call('rows', PAGE)).toEqual(rows);
});

test('unsaved settings, even half-finished, come back after a crash', async ({ app, launch, folder }) => {
  const draft = await openCohort(app, folder);
  const settings = { ...SETTINGS, alpha: 7 };
  await app.call('keepDraft', { draft: { ...draft, settings } });
  await expect.poll(() => existsSync(join(app.profile, 'unsaved.json'))).toBe(true);
  await app.kill();

  const again = await launch({ profile: app.profile });
  expect((await again.call('start', null)).recovered).toMatchObject({
    draft: { settings, data: { name: 'cohort.csv' }, file: { name: 'audit.json' } },
    moved: [],
  });
});

test('a shutdown asks nothing, and keeps unsaved settings', async ({ app, folder }) => {
  test.skip(process.platform === 'win32', 'Windows has no such signal.');
  await app.call('keepDraft', { draft: await openCohort(app, folder) });
  await app.kill('SIGTERM');
  expect(await app.exited).toEqual([0, null]);
  expect(existsSync(join(app.profile, 'unsaved.json'))).toBe(true);
});

test('a page that crashes is opened again, with its unsaved settings', async ({ app, folder }) => {
  await app.call('keepDraft', { draft: await openCohort(app, folder) });
  const start = await app.electron.evaluate(async ({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await new Promise<void>((loaded) => webContents.once('did-finish-load', () => loaded()));
    return webContents.executeJavaScript("equicover.call('start', null)");
  });
  expect(start.value.recovered.draft.settings).toEqual(SETTINGS);
  expect(await app.dialogs()).toContain('The window stopped unexpectedly.');
});

test('a moved table is noticed, can be located, and is then saved in the analysis', async ({ app, folder }) => {
  const { table, analysis } = await writeCohort(folder);
  const elsewhere = join(folder, 'renamed.csv');
  await rename(table, elsewhere);
  const { draft, moved } = await openAnalysis(app, analysis);
  expect(moved).toEqual(['data']);

  await app.choose(elsewhere);
  const located = await app.call('chooseFile', { accept: 'table' });
  if (located?.kind !== 'table') throw new Error('No table was chosen.');
  await app.call('saveAnalysis', { draft: { ...draft, data: located.file }, saveAs: false });

  const reopened = await openAnalysis(app, analysis);
  expect(reopened.moved).toEqual([]);
  expect((await app.call('run', reopened.draft)).summary.rows.read).toBe(400);
});
