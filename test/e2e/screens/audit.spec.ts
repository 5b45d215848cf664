import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCount, formatNumber, formatPercent } from '#shared/format';
import { expect, test } from '../support/app';
import {
  auditRow,
  button,
  enter,
  exportTo,
  finding,
  goTo,
  groupBy,
  openSample,
  openTable,
  pdfText,
  readCsv,
  run,
  sample,
  select,
  settle,
  squeezed,
  stepTitle,
  writeCsv,
} from './steps';

test('an under-covered group is balanced in one click, and the PDF and CSV hold the figures on screen', async ({
  app,
  folder,
}) => {
  const { page } = app;
  await openTable(app, sample('vendor'));
  await select(page, 'Outcome').selectOption('hba1c');
  await select(page, 'Role of vendor_prediction').selectOption('prediction');
  await groupBy(page, 'diabetes');
  await goTo(page, 'Method');
  await select(page, 'Difficulty (u)').selectOption('none');
  await select(page, 'Balance').selectOption('none');
  await expect(page.getByRole('table', { name: 'Rows in each group' })).toContainText('diabetes=yes');
  await run(page);

  const row = auditRow(page, 'diabetes=yes');
  await expect(row).toContainText('Under-covered');
  const pooledCoverage = await row.getByRole('cell').nth(2).innerText();
  await button(page, 'Balance the groups').click();
  await expect(row).not.toContainText('Under-covered');
  const [, testRows, coverage, interval, , width] = await row.getByRole('cell').allInnerTexts();
  const headline = await finding(page).getByRole('heading').innerText();

  await row.getByRole('button').click();
  await expect(page.getByRole('region', { name: 'Rows' })).toContainText(`${testRows} rows`);

  await goTo(page, 'Report');
  await enter(page, 'Author', 'Clinical audit');
  await expect(page.frameLocator('iframe').getByText('Clinical audit').first()).toBeVisible();
  await exportTo(app, folder);

  const pdf = await pdfText(join(folder, 'report.pdf'));
  for (const text of [headline, 'Clinical audit', pooledCoverage, testRows + coverage + interval])
    expect(pdf).toContain(squeezed(text));

  const rows = (await readCsv(join(folder, 'test-rows.csv'))).filter(({ diabetes }) => diabetes === 'yes');
  const inside = rows.filter((row) => +row.cp_lower <= +row.hba1c && +row.hba1c <= +row.cp_upper);
  expect(formatCount(rows.length)).toBe(testRows);
  expect(formatPercent(inside.length / rows.length)).toBe(coverage);
  expect(formatNumber(rows.reduce((sum, row) => sum + +row.cp_upper - +row.cp_lower, 0) / rows.length)).toBe(width);
});

test('a dropped file is filtered, answers new rows, and gains a hidden group in one click', async ({ app }) => {
  const { page } = app;
  await button(page, 'Open a file…').waitFor();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [sample('vendor')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await expect(stepTitle(page)).toHaveText('Data');

  await groupBy(page, 'sex');
  await page.getByText('Filter', { exact: true }).click();
  await select(page, 'Add a condition').selectOption('age');
  await enter(page, 'At least', '30');
  await page.getByText('New rows', { exact: true }).click();
  await app.choose(sample('vendor'));
  await button(page, 'Choose a file…').click();
  await button(page, 'Remove the new rows').waitFor();
  await run(page);
  const young = (await readCsv(sample('vendor'))).filter(({ age }) => +age < 30).length;
  await expect(page.getByText(`${young} by the filter`)).toBeVisible();
  await expect(page.getByRole('heading', { name: /^Drift: new rows/ })).toBeVisible();

  await page.getByRole('button', { name: 'Add as a group' }).first().click();
  await expect(page.getByRole('table', { name: 'Audit' })).toContainText(/diabetes|fasting_glucose|vendor_prediction/);
  await goTo(page, 'Intervals');
  await page.getByRole('radio', { name: /New rows/ }).check();
  await expect(page.getByRole('gridcell').first()).toHaveText(/\d/);
});

test('a chart that is updated and resized in place is the same as one drawn afresh', async ({ app }) => {
  const { page } = app;
  const marks = async () => {
    await settle(page);
    const paths = page.getByRole('img', { name: /^Coverage against/ }).locator('path');
    return paths.evaluateAll((all) =>
      all.map((path) => `${path.getAttribute('d')} ${path.getAttribute('transform')}`).sort(),
    );
  };
  await app.setSize(1500, 800);
  await openSample(page, /vendor/);
  await settle(page);
  await button(page, 'Balance the groups').click();
  await expect(auditRow(page, 'diabetes=yes')).not.toContainText('Under-covered');
  const wide = await marks();
  await app.setSize(1280, 800);
  await expect.poll(marks).not.toEqual(wide);
  const inPlace = await marks();

  await goTo(page, 'Data');
  await goTo(page, 'Coverage');
  await expect.poll(marks).toEqual(inPlace);
});

test('the forest plot folds many small combinations away, and draws them all on request', async ({ app }) => {
  const { page } = app;
  await openSample(page, /vendor/);
  await select(page, 'Add a group column').selectOption('age');
  await run(page);
  const card = page.getByRole('region', { name: 'Coverage by group' });
  await expect(card).toContainText('groups are shown; none of the others was shown to fall short');
  await expect(card).not.toContainText('diabetes=no; sex=male;');
  await card.getByRole('radio', { name: /^All/ }).check();
  await expect(card).toContainText('diabetes=no; sex=male;');
});

test('of 182 groups with long names, what is drawn, saved and listed is what is said', async ({ app, folder }) => {
  const { page } = app;
  const site = (i) => `Saint Bartholomew University Teaching Hospital ward ${i} of the Northern Regional Health Trust`;
  // The last site is missed two times in three.
  const rows = Array.from({ length: 12_000 }, (_, i) => {
    const error = i % 60 === 59 && i % 9 > 2 ? 5 : (i % 97) / 97;
    return [site(i % 60), Math.floor(i / 60) % 2 ? 'F' : 'M', i % 7, (i % 7) + error];
  });
  await openTable(app, await writeCsv(folder, 'sites.csv', [['site', 'sex', 'prediction', 'outcome'], ...rows]));
  await goTo(page, 'Method');
  await groupBy(page, 'site', 'sex');
  await run(page);
  const card = page.getByRole('region', { name: 'Coverage by group' });
  await select(page, 'Balance').selectOption('none');
  await expect(card).not.toContainText('Pooled');
  await app.choose(join(folder, 'chart.svg'));
  await button(page, 'Save as SVG: Coverage by group').click();
  await expect(page.getByText('Saved chart.svg')).toBeVisible();
  const drawnText = (await readFile(join(folder, 'chart.svg'), 'utf8')).replace(/<desc>.*<\/desc>|<[^>]*>/g, ' ');
  expect(drawnText.replace(/\s+/g, ' ')).toContain('of 182 groups are shown');

  await card.getByRole('radio', { name: 'All 182' }).check();
  await expect(
    card.locator('svg text', {
      hasText: /^(On target|Covered, but biased|Inconclusive|Under-covered|Below target)(; biased)?$/,
    }),
  ).toHaveCount(183);
  const sites = await page.getByRole('table', { name: 'Each combination' }).getByRole('rowheader').allInnerTexts();
  expect(new Set(sites).size).toBe(60);
  const listed = await page.getByRole('table', { name: 'Audit' }).getByRole('rowheader').allInnerTexts();
  expect(new Set(listed).size).toBe(100);
  expect(listed.filter((name) => name.includes('59'))).toHaveLength(3);
});

test('a new target reruns by itself, and a new model marks the results out of date', async ({ app }) => {
  const { page } = app;
  await openSample(page, /vendor/);
  await enter(page, 'Target coverage', '80');
  await expect(finding(page)).toContainText('80% target');

  await select(page, 'Model').selectOption('linear');
  await expect(page.getByText('Out of date.')).toBeVisible();
  await button(page, 'Undo the changes').click();
  await expect(page.getByText('Out of date.')).toHaveCount(0);
  await expect(select(page, 'Model')).toHaveValue('supplied');

  const jackknife = select(page, 'Method').locator('option[value="jackknife+"]');
  await expect(jackknife).toBeDisabled();
  await expect(jackknife).toContainText('refit');
});

test('the row grid sorts, narrows to the misses and explains a row, and a chart saves', async ({ app, folder }) => {
  const { page } = app;
  await openSample(page, /vendor/);
  for (const format of ['SVG', 'PNG']) {
    await app.choose(join(folder, `chart.${format.toLowerCase()}`));
    await button(page, `Save as ${format}: Coverage by group`).click();
    await expect(page.getByText(`Saved chart.${format.toLowerCase()}`)).toBeVisible();
  }
  expect(await readFile(join(folder, 'chart.svg'), 'utf8')).toContain('diabetes=yes');
  expect((await readFile(join(folder, 'chart.png'))).subarray(1, 4).toString()).toBe('PNG');

  await auditRow(page, 'Everyone').getByRole('button').click();
  await expect(stepTitle(page)).toHaveText('Intervals');
  await page.getByLabel('Missed rows only').check();
  const query = {
    start: 0,
    count: 1,
    filters: [{ column: 'cp_covered', max: 0 }],
    sort: { column: 'hba1c', descending: false },
  };
  const { total, rows } = await app.call('rows', { source: 'test', query });
  await expect(page.getByRole('region', { name: 'Rows' })).toContainText(`${formatCount(total)} rows`);
  await page.getByRole('columnheader', { name: 'hba1c' }).getByText('hba1c').click();
  await page
    .locator('[row-index="0"]')
    .getByRole('gridcell', { name: formatCount(Number(rows[0][0])), exact: true })
    .click();
  await expect(page.getByRole('group', { name: 'The selected row' })).toContainText(
    /rank [\d,]+ of [\d,]+ calibration rows/,
  );
});

test('a long run shows its progress and can be cancelled, leaving the earlier result', async ({ app }) => {
  const { page } = app;
  await openSample(page, /vendor/);
  const headline = await finding(page).getByRole('heading').innerText();
  await select(page, 'Model').selectOption('boosting');
  await select(page, 'Method').selectOption('jackknife+');
  await button(page, 'Run').click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await button(page, 'Cancel').click();
  await settle(page);
  await expect(finding(page).getByRole('heading')).toHaveText(headline);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await select(page, 'Method').selectOption('split');
  await run(page);
  await expect(page.getByText('Out of date.')).toHaveCount(0);
});
