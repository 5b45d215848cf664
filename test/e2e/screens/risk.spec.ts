import { join } from 'node:path';
import { expect, test } from '../support/app';
import { expectAccessible } from './axe';
import {
  button,
  enter,
  exportTo,
  finding,
  goTo,
  openTable,
  pdfText,
  readCsv,
  run,
  sample,
  select,
  settle,
  squeezed,
  writeCsv,
} from './steps';

test('a chance of survival goes from its file to a PDF with a cut-off that is safe for every group', async ({
  app,
  folder,
}) => {
  const { page } = app;
  const rows = (await readCsv(sample('chest-pain'))).slice(0, 2000).map((row, i) => ({
    sex: row.sex,
    died: Number(row.heart_attack === 'yes'),
    alive: Number((1 - Number(row.predicted_risk)).toFixed(3)),
    days: 1 + (i % 80),
  }));
  await openTable(
    app,
    await writeCsv(folder, 'synthetic.csv', [
      ['sex', 'survival', 'days', 'died'],
      ...rows.map(({ sex, alive, days, died }) => [sex, alive, days, died]),
    ]),
  );
  await expect(select(page, 'Task')).toHaveValue('risk');
  await expect(page.getByLabel('Lower means riskier')).toBeChecked();
  await select(page, 'Time to event or last contact').selectOption('days');
  await enter(page, 'Count events within', '60');
  await enter(page, 'Cut-off in use', '0.8');
  await button(page, 'Run').click();
  await expect(select(page, 'People who left earlier, with no event')).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(app, 'Data');
  await button(page, 'They did not have the event').click();
  await run(page);

  const events = rows.filter(({ sex, died, days }) => sex === 'female' && died && days <= 60);
  const missedAt = (cutoff: number) => `${events.filter(({ alive }) => alive > cutoff).length} of ${events.length}`;
  const women = page.getByRole('table', { name: 'What this cut-off does' }).getByRole('row', { name: /sex=female/ });
  await expect(women).toContainText(missedAt(0.8));
  const slider = page.getByRole('slider', { name: 'Cut-off to try' });
  for (let step = 0; step < 3; step++) await slider.press('ArrowRight');
  await expect(women).toContainText(missedAt(0.77));
  await button(page, 'Audit this cut-off').click();
  await expect(finding(page)).toContainText('survival ≤ 0.77');
  await settle(page);
  await expectAccessible(app, 'Audit');

  await button(page, /safe for every group/).click();
  await expect(page.getByLabel('Confidence', { exact: true })).toHaveValue('90');
  await expect(page.getByText('Out of date.')).toHaveCount(0);
  await settle(page);
  const headline = await finding(page).getByRole('heading').innerText();
  await goTo(page, 'Report');
  await exportTo(app, join(folder, 'out'));
  expect(await pdfText(join(folder, 'out', 'report.pdf'))).toContain(squeezed(headline));
});
