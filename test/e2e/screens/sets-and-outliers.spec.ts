import { join } from 'node:path';
import { formatCount, formatPercent } from '#shared/format';
import { expect, test } from '../support/app';
import {
  auditRow,
  button,
  enter,
  exportTo,
  finding,
  goTo,
  groupBy,
  openTable,
  pdfText,
  readCsv,
  run,
  sample,
  select,
  squeezed,
} from './steps';

test('sets: a rare class that falls short is balanced, and the export agrees with the screen', async ({
  app,
  folder,
}) => {
  const { page } = app;
  await openTable(app, sample('emergency'));
  await select(page, 'Outcome').selectOption('destination');
  await expect(select(page, 'Task')).toHaveValue('classification');
  await groupBy(page, 'sex');
  await goTo(page, 'Method');
  await select(page, 'Model').selectOption('linear');
  await run(page);

  const rare = auditRow(page, 'destination=intensive care');
  await expect(rare).toContainText('Under-covered');
  await button(page, /^Balance the classes/).click();
  await expect(rare).not.toContainText('Under-covered');
  const coverage = await rare.getByRole('cell').nth(2).innerText();

  const women = await auditRow(page, 'sex=female; destination=intensive care').getByRole('cell').nth(1).innerText();

  await goTo(page, 'Sets');
  await expect(page.getByRole('heading', { name: 'Size of the sets' })).toBeVisible();
  await page.getByRole('radio', { name: /Test rows/ }).check();
  await select(page, 'Rows of').selectOption('sex=female; destination=intensive care');
  await expect(page.getByRole('region', { name: 'Rows' })).toContainText(`${women} rows`);
  await page
    .getByRole('gridcell', { name: /^\{.*\}$/ })
    .first()
    .click();
  await expect(page.getByRole('table', { name: 'Each class' })).toContainText('intensive care');

  await goTo(page, 'Report');
  await exportTo(app, folder);
  const rows = (await readCsv(join(folder, 'test-rows.csv'))).filter((row) => row.destination === 'intensive care');
  const inside = rows.filter((row) => row.cp_set.split('|').includes('intensive care'));
  expect(formatPercent(inside.length / rows.length)).toBe(coverage);
  expect(await pdfText(join(folder, 'report.pdf'))).toContain(coverage);
});

test('outliers: flagged rows give their reasons, and the export agrees with the screen', async ({ app, folder }) => {
  const { page } = app;
  await openTable(app, sample('blood-panels'));
  await select(page, 'Task').selectOption('outliers');
  await select(page, 'Label column').selectOption('status');
  await expect(select(page, 'Label of a known outlier')).toHaveValue('abnormal');
  await groupBy(page, 'laboratory');
  await goTo(page, 'Method');
  await select(page, 'Detector').selectOption('knn');
  await enter(page, 'False-alarm limit', '5');
  await run(page);
  const headline = await finding(page).getByRole('heading').innerText();

  await goTo(page, 'Outliers');
  await page.getByRole('radio', { name: /Test rows/ }).check();
  const browser = page.getByRole('region', { name: 'Rows' });
  await expect(browser.getByRole('gridcell', { name: /usual/ }).first()).toBeVisible();
  await expect(browser).toContainText('not the probability that the row is normal');
  const shown = await browser.getByText(/^[\d,]+ rows$/).innerText();

  await goTo(page, 'Report');
  await page.getByLabel('Semicolons, decimal commas').check();
  await exportTo(app, folder);
  const flagged = (await readCsv(join(folder, 'test-rows.csv'), ';')).filter((row) => row.cp_flagged === '1');
  expect(`${formatCount(flagged.length)} rows`).toBe(shown);
  expect(flagged.every((row) => Number(row.cp_p_value.replace(',', '.')) <= 0.05)).toBe(true);
  expect(headline).toContain(`${flagged.filter((row) => row.status === 'abnormal').length} of`);
  expect(await pdfText(join(folder, 'report.pdf'))).toContain(squeezed(headline));
});
