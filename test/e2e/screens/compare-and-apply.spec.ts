import { join } from 'node:path';
import { expect, test } from '../support/app';
import {
  auditRow,
  button,
  enter,
  exportTo,
  finding,
  goTo,
  openSample,
  readCsv,
  sample,
  select,
  settle,
  writeCsv,
} from './steps';

test('one click tries every u beside the run in use, and any of them can be taken up', async ({ app }) => {
  const { page } = app;
  await openSample(page, /vendor/);
  await goTo(page, 'Compare');
  await button(page, 'Try every difficulty (u)').click();
  const runs = page.getByRole('table', { name: 'Runs' }).getByRole('row');
  for (const u of ['Learned spread', 'Sliding window', 'Nearest neighbours', 'Quantile range', 'Ensemble spread']) {
    await expect(runs.filter({ hasText: u })).toHaveCount(1);
  }
  await settle(page);
  await expect(runs.filter({ hasText: 'In use' })).toContainText('u: None');

  await goTo(page, 'Report');
  await expect(page.frameLocator('iframe').locator('body')).toContainText(/\b6 (different )?runs/);
  await goTo(page, 'Compare');

  const learned = runs.filter({ hasText: 'Learned spread' });
  const coverage = await learned.getByRole('cell').first().innerText();
  await learned.getByRole('button').click();
  await expect(learned).toContainText('In use');
  await expect(select(page, 'Difficulty (u)')).toHaveValue('likelihood');
  await goTo(page, 'Coverage');
  await expect(auditRow(page, 'Everyone')).toContainText(coverage);
});

test('a calibration saved today answers for new rows after a restart', async ({ launch, folder }) => {
  const calibration = join(folder, 'clinic.equicover');
  const today = await launch();
  await openSample(today.page, /no model of your own/);
  await goTo(today.page, 'Report');
  await enter(today.page, 'Author', 'Audit team');
  await goTo(today.page, 'Apply');
  await today.choose(calibration);
  await button(today.page, 'Save this run’s calibration…').click();
  await expect(today.page.getByText('Saved clinic.equicover')).toBeVisible();
  await today.close();

  const app = await launch();
  const { page } = app;
  await goTo(page, 'Apply');
  await app.choose(
    calibration,
    await writeCsv(folder, 'short.csv', [
      ['sex', 'site'],
      ['female', 'North'],
    ]),
  );
  await button(page, 'Open a calibration…').click();
  await button(page, 'Choose the new rows…').click();
  await expect(page.getByRole('alert')).toContainText(/age|diabetes/);

  await app.choose(sample('cohort'));
  await button(page, 'Choose another file…').click();
  await expect(auditRow(page, 'Everyone')).toBeVisible();

  await app.choose(sample('next-month'));
  await button(page, 'Choose another file…').click();
  await expect(finding(page)).toContainText('coverage could not be checked');
  await button(page, 'Report and export').click();
  await expect(page.getByLabel('Author')).toHaveValue('Audit team');
  await page.getByLabel('Report as PDF').uncheck();
  await exportTo(app, folder);
  const rows = await readCsv(join(folder, 'new-rows.csv'));
  expect(rows).toHaveLength((await readCsv(sample('next-month'))).length);
  expect(rows.every((row) => +row.cp_lower < +row.cp_upper)).toBe(true);

  await goTo(page, 'Apply');
  await app.choose(join(folder, 'short.csv'));
  await button(page, 'Choose another file…').click();
  await expect(page.getByRole('alert')).toBeVisible();
  await goTo(page, 'Report');
  await expect(page.getByText('could not be applied to short.csv')).toBeVisible();
  await expect(button(page, 'Export…')).toHaveCount(0);
});
