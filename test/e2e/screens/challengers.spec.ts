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
  await select(page, 'Its prediction').selectOption('update');
  await enter(page, 'Name', 'Version 2');
  await run(page);
  await expect(finding(page)).toContainText('The challenger “Version 2” is better than the model overall');

  await goTo(page, 'Report');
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
