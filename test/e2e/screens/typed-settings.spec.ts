import { expect, test } from '../support/app';
import { enter, goTo, groupBy, openTable, select, writeCsv } from './steps';

const site = (i: number) => `University Hospitals of the ${i % 2 ? 'North' : 'South'} Midlands, Department of Medicine`;

test('typed commas, long names and a column for u are taken as the user means them', async ({ app, folder }) => {
  const { page } = app;
  const rows = Array.from({ length: 400 }, (_, i) => [site(i), 20 + (i % 61), 18.5 + (i % 47) / 4, 5 + (i % 101) / 20]);
  await openTable(app, await writeCsv(folder, 'lab.csv', [['site', 'age', 'bmi', 'outcome'], ...rows]));
  await groupBy(page, 'site', 'age');
  const cuts = page.getByRole('textbox', { name: 'Cut age at' });
  await cuts.fill('45,5; 70,5');
  await cuts.press('Tab');
  await expect(cuts).toHaveValue('45.5; 70.5');

  await page.getByText('Filter', { exact: true }).click();
  await select(page, 'Add a condition').selectOption('age');
  const least = page.getByLabel('At least');
  await least.clear();
  await least.pressSequentially('40,5\n');
  await expect(least).toHaveValue('40.5');
  await enter(page, 'At most', '1,250');
  await expect(page.getByRole('alert')).toContainText('Type 1250 or 1.25.');

  await goTo(page, 'Method');
  for (const name of [site(0), site(1)]) {
    const label = page.getByRole('table', { name: 'Rows in each group' }).getByText(`site=${name}`, { exact: true });
    expect(await label.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
  await select(page, 'Difficulty (u)').selectOption('column');
  await expect(select(page, 'Column that holds u')).toContainText('Choose a column…');
  await goTo(page, 'Data');
  await expect(select(page, 'Role of bmi')).toHaveValue('feature');
});
