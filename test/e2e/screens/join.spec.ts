import { expect, test } from '../support/app';
import { auditRow, button, openTable, run, select, writeCsv } from './steps';

test('predictions in a second file are joined, and audited by merged levels and by quarter', async ({
  app,
  folder,
}) => {
  const { page } = app;
  const ids = Array.from({ length: 400 }, (_, i) => 1000 + 3 * i);
  const outcome = (id: number) => 5 + (id % 101) / 20;
  const visits = ids.map((id, i) => [id, 'ABC'[i % 3], `2024-0${1 + (i % 7)}-15`, outcome(id)]);
  await openTable(app, await writeCsv(folder, 'visits.csv', [['id', 'site', 'seen', 'outcome'], ...visits]));

  const scores = ids.slice(10).map((id) => [id, outcome(id) + (id % 17) / 10]);
  await app.choose(await writeCsv(folder, 'vendor.csv', [['id', 'prediction'], ...scores.reverse()]));
  await button(page, 'Add columns from another file…').click();
  await expect(page.getByRole('region', { name: 'Columns from vendor.csv' })).toContainText('390 of 400 rows matched');

  const opener = button(page, 'Merge levels of site');
  await opener.press('Enter');
  await expect(page.getByRole('checkbox', { name: 'A', exact: true })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(opener).toBeFocused();
  await page.keyboard.press('Enter');
  for (const level of ['B', 'C']) await page.getByRole('checkbox', { name: level, exact: true }).check();
  await button(page, 'Merge').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Merged: B + C' })).toBeFocused();
  await select(page, 'Add a group column').selectOption('seen');
  await select(page, 'Period of seen').selectOption('quarter');
  await run(page);
  await expect(page.getByText('10 of the 400 rows of visits.csv have no partner')).toBeVisible();
  await expect(auditRow(page, 'site=B + C')).toBeVisible();
  await expect(auditRow(page, 'seen=2024-Q3')).toBeVisible();
  await button(page, 'Remove site from the groups').press('Enter');
  await expect(button(page, 'Remove seen from the groups')).toBeFocused();
});
