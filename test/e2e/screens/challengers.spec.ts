import { join } from 'node:path';
import { expect, test } from '../support/app';
import { button, enter, exportTo, finding, goTo, openTable, readCsv, run, select, writeCsv } from './steps';

test('a challenger is added, named, compared in the export, and removed', async ({ app, folder }) => {
  const { page } = app;
  const rows = Array.from({ length: 400 }, (_, i) => {
    const [y, error] = [50 + 10 * Math.sin(i), Math.cos(7 * i)];
    return ['FM'[i % 2], ...[y, y + 3 * error, y + error].map((value) => value.toFixed(2))];
  });
  await openTable(app, await writeCsv(folder, 'two.csv', [['sex', 'outcome', 'predicted', 'update'], ...rows]));
  await goTo(page, 'Method');
  await button(page, 'Compare with another model').click();
  await expect(page.getByText('Choose the columns that hold the model’s output')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await select(page, 'Its prediction').selectOption('update');
  await enter(page, 'Name', 'Version 2');
  await run(page);
  await expect(finding(page)).toContainText('The challenger “Version 2” does better than the model “predicted”');
  await goTo(page, 'Compare');
  await expect(page.getByRole('region', { name: 'Challengers' })).toContainText('“Version 2” does better');

  await goTo(page, 'Report');
  await page.getByText('Privacy and paper').click();
  await enter(page, 'Hide groups smaller than', '11');
  await expect(page.getByLabel('Tables as CSV')).not.toBeChecked();
  await page.getByLabel('Tables as CSV').check();
  await expect(page.getByText('Hiding small groups does not reach')).toBeVisible();
  await exportTo(app, folder);
  expect((await readCsv(join(folder, 'comparisons.csv')))[0]).toMatchObject({
    challenger: 'Version 2',
    verdict: 'better',
  });

  await goTo(page, 'Method');
  await button(page, 'Remove Version 2').click();
  await run(page);
  await expect(finding(page)).not.toContainText('challenger');
});
