import { join } from 'node:path';
import { BY_SITE, monthRecords, YEAR } from '../../support/months';
import { expect, test } from '../support/app';
import { button, finding, goTo, openFile, run, select, stepTitle, writeCsv } from './steps';
import { writeFile } from 'node:fs/promises';

test('a saved calibration is followed over twelve files, recalibrated, and asked about one person', async ({
  app,
  folder,
}) => {
  const { page } = app;
  const write = (name: string, records: object[]) =>
    writeCsv(folder, name, [Object.keys(records[0]), ...records.map(Object.values)]);
  await write('base.csv', monthRecords(1, 1500));
  await writeFile(join(folder, 'analysis.json'), JSON.stringify({ data: 'base.csv', ...BY_SITE }));
  await openFile(app, join(folder, 'analysis.json'));
  await expect(stepTitle(page)).toHaveText('Method');
  await run(page);
  await goTo(page, 'Apply');
  const months = await Promise.all(YEAR.map((month) => write(`${month}.csv`, monthRecords(month, 240))));
  await app.choose(join(folder, 'base.equicover'), months, join(folder, 'new.equicover'));
  await button(page, 'Save this run’s calibration…').click();
  await button(page, 'Choose the new rows…').click();
  await button(page, 'Monitor by date').click();
  await expect(finding(page)).toContainText(/Alarm in 2024-07: .* for site=B/);
  await button(page, 'Save as a new calibration…').click();
  await expect(page.getByText('Saved new.equicover, calibrated on 1,440 rows')).toBeVisible();

  await page.getByText('One person', { exact: true }).click();
  const answer = page.getByRole('region', { name: 'Answer' });
  await page.getByLabel('pred').fill('55,5');
  await select(page, 'site').selectOption('B');
  await expect(answer).toContainText(/Prediction\s*55\.5\s*Group\s*site=B/);
  await expect(answer).toContainText('alarm in 2024-07 for this person’s group, site=B');
  await button(page, 'Copy').click();
  await expect(answer).toContainText('Copied the values');
  await page.getByLabel('pred').fill('555');
  await expect(answer).toContainText('What was copied is for earlier values.');
  await expect(page.getByLabel('pred')).toHaveAccessibleDescription(/Far outside/);
  await page.getByText('Finding', { exact: true }).click();
  await expect(finding(page)).toContainText('Alarm in 2024-07');
});
