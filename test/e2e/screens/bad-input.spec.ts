import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '../support/app';
import { MARKUP, writeAwkwardTable } from './awkward-table';
import {
  auditRow,
  button,
  enter,
  exportTo,
  finding,
  goTo,
  groupBy,
  openFile,
  openSample,
  openTable,
  run,
  select,
  settle,
  stepTitle,
  writeCsv,
} from './steps';

const measurements = (outcome: (i: number) => string) => [
  ['prediction', 'outcome'],
  ...Array.from({ length: 200 }, (_, i) => [(i / 10).toFixed(1), outcome(i)]),
];

test('a word among numbers is a question, and one click answers it', async ({ app, folder }) => {
  const { page } = app;
  await openTable(
    app,
    await writeCsv(
      folder,
      'lab.csv',
      measurements((i) => (i === 7 ? 'traces' : (i / 10 + (i % 7) / 9).toFixed(2))),
    ),
  );
  await select(page, 'Outcome').selectOption('outcome');
  await expect(page.getByRole('group', { name: 'Questions' })).toContainText('traces');

  await button(page, 'Run').click();
  const refusal = page.getByRole('alert');
  await expect(refusal).toContainText(/traces.*line 9/s);
  await refusal
    .getByRole('button', { name: /missing/ })
    .first()
    .click();
  await expect(refusal).toHaveCount(0);
  await run(page);
  await expect(page.getByRole('region', { name: 'How this was worked out' })).toContainText(/Left out\s*1\b/);
});

test('bad files and bad values are explained, and lose neither settings nor results', async ({ app, folder }) => {
  const { page } = app;
  await openSample(page, /vendor/);
  await enter(page, 'Target coverage', '80');
  await expect(finding(page)).toContainText('80% target');
  const headline = await finding(page).getByRole('heading').innerText();

  await enter(page, 'Target coverage', '150');
  await expect(page.getByRole('alert')).toContainText('above 0 and below 100');

  await writeFile(join(folder, 'ragged.csv'), 'a,b,c\n1,2,3\n4,5,6\n7,8\n1,2,3\n4,5,6\n');
  await openFile(app, join(folder, 'ragged.csv'));
  await expect(page.getByRole('alert')).toContainText(/line 4/i);
  await button(page, 'Dismiss').click();

  await writeFile(join(folder, 'typo.json'), JSON.stringify({ task: 'regression', data: 'ragged.csv', alhpa: 0.1 }));
  await openFile(app, join(folder, 'typo.json'));
  await expect(page.getByRole('alert')).toContainText(/alhpa.*alpha/s);
  await button(page, 'Dismiss').click();

  await goTo(page, 'Coverage');
  await expect(page.getByLabel('Target coverage')).toHaveValue('80');
  await expect(finding(page).getByRole('heading')).toHaveText(headline);
  await auditRow(page, 'Everyone').getByRole('button').click();
  await expect(page.getByRole('gridcell').first()).toHaveText(/\d/);
});

test('a saved analysis opens again, and its moved table can be located', async ({ app, folder }) => {
  const { page } = app;
  const table = await writeCsv(
    folder,
    'lab.csv',
    measurements((i) => (i / 10 + (i % 7) / 9).toFixed(2)),
  );
  await openTable(app, table);
  await goTo(page, 'Method');
  await enter(page, 'Target coverage', '82');
  await app.choose(join(folder, 'audit.json'));
  await button(page, 'Save').click();
  await expect(page).toHaveTitle('audit.json – Equicover');
  expect(JSON.parse(await readFile(join(folder, 'audit.json'), 'utf8'))).toMatchObject({
    data: 'lab.csv',
    alpha: 0.18,
  });

  await rename(table, join(folder, 'moved.csv'));
  await openFile(app, join(folder, 'audit.json'));
  await expect(page.getByRole('alert')).toContainText('no longer where it was');
  await app.choose(join(folder, 'moved.csv'));
  await button(page, 'Locate the file…').click();
  await expect(page.getByRole('table', { name: 'Columns' })).toBeVisible();
  await run(page);
  await expect(finding(page)).toContainText('82% target');
});

test('unsaved settings are offered again after a crash', async ({ launch }) => {
  const before = await launch();
  await openSample(before.page, /vendor/);
  await enter(before.page, 'Target coverage', '85');
  await expect(finding(before.page)).toContainText('85% target');
  await expect.poll(async () => JSON.stringify((await before.call('start', null)).recovered)).toContain('0.15');
  await before.kill();

  const { page } = await launch({ profile: before.profile });
  await button(page, 'Restore them').click();
  await expect(stepTitle(page)).toHaveText('Method');
  await expect(page.getByLabel('Target coverage')).toHaveValue('85');
});

test('names that look like markup or code stay text on every step', async ({ app, folder }) => {
  const { page } = app;
  const failures: Error[] = [];
  page.on('pageerror', (error) => failures.push(error));
  const expectText = async () => {
    await settle(page);
    await expect(page.locator('img, [data-ran]')).toHaveCount(0);
  };

  await openTable(app, await writeAwkwardTable(folder));
  await expect(page.getByRole('rowheader', { name: MARKUP })).toBeVisible();
  await groupBy(page, '__proto__', MARKUP);
  await expectText();
  await goTo(page, 'Method');
  await select(page, 'Balance').selectOption('none');
  await run(page);
  await expect(auditRow(page, '__proto__=__proto__')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Each combination' })).toContainText('__proto__');

  const chart = page.getByRole('img', { name: /^Coverage against/ });
  await chart
    .getByText(/^__proto__.*img/)
    .first()
    .hover({ force: true });
  await expect(chart).toContainText('95% CI');
  await expectText();

  const testRows = await auditRow(page, '__proto__==1+1').getByRole('cell').nth(1).innerText();
  await auditRow(page, '__proto__==1+1').getByRole('button').click();
  await expect(page.getByRole('region', { name: 'Rows' })).toContainText(`${testRows} rows`);
  await expect(page.getByRole('gridcell', { name: /__proto__==1\+1/ }).first()).toBeVisible();
  await expectText();

  await goTo(page, 'Report');
  await page.getByLabel('Report as PDF').uncheck();
  await page.getByLabel('Report as HTML').check();
  await expect(page.frameLocator('iframe').locator('body')).toContainText('img src=x');
  await expect(page.frameLocator('iframe').locator('img')).toHaveCount(0);
  await exportTo(app, folder);
  expect(await readFile(join(folder, 'report.html'), 'utf8')).not.toContain('<img');
  expect(await readFile(join(folder, 'test-rows.csv'), 'utf8')).not.toMatch(/(^|,)"?=1\+1/m);
  expect(failures).toEqual([]);
});
