import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sandboxFlags } from '#electron/cli/electron-runtime/linux-needs';
import samples from '../../../resources/samples/samples.json' with { type: 'json' };
import { type App, expect, ROOT, test } from '../support/app';
import { exportAll, openCohort, SETTINGS, writeCohort } from './cohort';

const closeWindow = (app: App) => app.window.evaluate((window) => void setImmediate(() => window.close()));

test('closing asks about unsaved settings: Cancel stays, and Save saves', async ({ app, folder }) => {
  const draft = await openCohort(app, folder);
  await app.call('keepDraft', { draft: { ...draft, settings: { ...SETTINGS, alpha: 0.2 } } });

  await app.answer('Cancel');
  await closeWindow(app);
  await expect.poll(app.dialogs).toContain('Save the settings of “audit.json”?');
  expect(await app.window.evaluate((window) => window.isVisible())).toBe(true);

  await app.answer('Save');
  await closeWindow(app);
  expect(await app.exited).toEqual([0, null]);
  expect(JSON.parse(await readFile(join(folder, 'audit.json'), 'utf8'))).toMatchObject({ alpha: 0.2 });
  expect(existsSync(join(app.profile, 'unsaved.json'))).toBe(false);
});

test('the window and the recent files are remembered, and discarded settings are not', async ({ launch, folder }) => {
  const placeOf = (app: App) => app.window.evaluate((window) => [window.getBounds(), window.webContents.zoomFactor]);
  const first = await launch();
  await first.call('keepDraft', { draft: await openCohort(first, folder) });
  await first.setSize(1000, 600, 1.25);
  const place = await placeOf(first);
  await first.close();

  const second = await launch({ profile: first.profile });
  expect(await placeOf(second)).toEqual(place);
  const { recent, recovered } = await second.call('start', null);
  expect(recovered).toBeUndefined();
  expect(recent).toMatchObject([{ name: 'audit.json', folder }]);
  expect(await second.call('openRecent', { file: recent[0] })).toMatchObject({ draft: { settings: SETTINGS } });

  await second.menu('clear-recent');
  expect((await second.call('start', null)).recent).toEqual([]);
});

test('a file named at launch opens, and a second launch hands its file to the first', async ({ launch, folder }) => {
  const { table, analysis } = await writeCohort(folder);
  const app = await launch({ args: [table] });
  await expect(app.page).toHaveTitle(/cohort/);

  const executable = await app.electron.evaluate(() => process.execPath);
  await promisify(execFile)(executable, [...sandboxFlags(), `--user-data-dir=${app.profile}`, ROOT, analysis]);
  await expect(app.page).toHaveTitle(/audit/);
});

test('an export asks before it replaces earlier files', async ({ app, folder }) => {
  await app.call('run', await openCohort(app, folder));
  const report = join(folder, 'report.pdf');
  await writeFile(report, 'last month');

  await app.choose(folder, folder);
  await app.answer('Cancel', 'Replace');
  expect(await exportAll(app)).toBeNull();
  expect(await readFile(report, 'utf8')).toBe('last month');
  await exportAll(app);
  expect(await readFile(report, 'latin1')).toMatch(/^%PDF/);
});

test('a name typed without its extension gets it, and never replaces a file unasked', async ({ app, folder }) => {
  const draft = await openCohort(app, folder);
  await app.choose(join(folder, 'cohort.csv'), join(folder, 'audit'));
  expect(await app.call('saveAnalysis', { draft, saveAs: true })).toMatchObject({ name: 'cohort.csv.json' });
  await app.answer('Cancel');
  expect(await app.call('saveAnalysis', { draft, saveAs: true })).toBeNull();
});

test('the sample of a saved calibration opens without disturbing the latest run', async ({ app, folder }) => {
  await app.call('run', await openCohort(app, folder));
  const firstRows = () => app.call('rows', { source: 'test', query: { start: 0, count: 5 } });
  const before = await firstRows();

  const opened = await app.call('openSample', { id: samples.find((sample) => 'applyTo' in sample)!.id });
  if (opened.kind !== 'apply') throw new Error('The sample is not one to apply.');
  await app.call('apply', { calibration: opened.calibration, data: opened.data });
  expect((await app.call('rows', { source: 'applied', query: { start: 0, count: 5 } })).rows).toHaveLength(5);
  expect(await firstRows()).toEqual(before);
});
