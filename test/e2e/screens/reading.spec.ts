import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { workbook } from '../../support/workbooks';
import { expect, test } from '../support/app';
import { button, enter, goTo, openTable, run, select, writeCsv } from './steps';

const measurements = (count: number) => [
  ['prediction', 'outcome'],
  ...Array.from({ length: count }, (_, i) => [i / 10, i === 7 && count > 100 ? 'traces' : (i + (i % 7)) / 10]),
];

test('a word is given a value, and the calibration is applied to a chosen sheet', async ({ app, folder }) => {
  const { page } = app;
  await openTable(app, await writeCsv(folder, 'lab.csv', measurements(200)));
  await select(page, 'Outcome').selectOption('outcome');
  await button(page, 'Run').click();
  await page.getByRole('alert').waitFor();
  await enter(page, 'Read “traces” as', '0.5');
  await expect(page.getByText('As asked, read "traces" as 0.5')).toBeAttached();
  await run(page);

  const months = join(folder, 'months.xlsx');
  await writeFile(months, workbook({ January: measurements(60), February: measurements(80) }));
  await goTo(page, 'Apply');
  await app.choose(join(folder, 'lab.equicover'), months);
  await button(page, 'Save this run’s calibration…').click();
  await button(page, 'Choose the new rows…').click();
  await expect(page.getByText('Rows (60)')).toBeVisible();
  await select(page, 'Sheet').selectOption('February');
  await expect(page.getByText('Rows (80)')).toBeVisible();
  await expect(page.getByText('sheet February')).toBeVisible();
});
