import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { type App, expect } from '../support/app';

export async function violations(page: Page, rules?: string[]) {
  // Sending axe's source takes longer than most checks, so it is sent once.
  const axeSource = (await page.evaluate(() => 'axe' in globalThis)) ? ';' : undefined;
  // No script runs in the report's frame, axe's included.
  const axe = new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ['violations'] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

export async function expectAccessible(app: App, where: string) {
  await app.setTheme('light');
  expect.soft(await violations(app.page), where).toEqual([]);
  // The theme changes colours and nothing else.
  await app.setTheme('dark');
  expect.soft(await violations(app.page, ['color-contrast']), `${where}, dark`).toEqual([]);
}

test('axe finds nothing on any step, in light or dark', async ({ app }) => {
  test.slow();
  const { page } = app;
  const check = (where: string) => expectAccessible(app, where);
  await goTo(page, 'Coverage');
  await check('No table');
  await openSample(page, /vendor/);
  await tour(page, EVERY_STEP, check);
  await openSample(page, /saved calibration/);
  await settle(page);
  await check('Applied');
});

for (const [results, title] of [
  ['Sets', /likely classes/],
  ['Outliers', /abnormal records/],
] as const) {
  test(`${results}: axe finds nothing on any step, in light or dark, and nothing is clipped`, async ({ app }) => {
    const { page } = app;
    await app.setSize(1280, 720);
    await openSample(page, title);
    await tour(page, [...TASK_STEPS, results], async (where) => {
      await expectAccessible(app, where);
      await expect
        .configure({ soft: true })
        .poll(() => page.evaluate(clipped), { message: where, timeout: 5000 })
        .toEqual([]);
      // The report's preview is a frame.
      for (const frame of page.frames()) expect.soft(await frame.evaluate(crowdedChartTexts), where).toEqual([]);
    });
  });
}

test('nothing is clipped at 1280 × 720 or at 200% zoom, with 60 groups and names of 300 letters', async ({
  app,
  folder,
}) => {
  const { page } = app;
  await openTable(app, await writeAwkwardTable(folder));
  await groupBy(page, LONG_NAME);
  await run(page);
  await tour(page, EVERY_STEP, async (where) => {
    for (const zoom of [2, 1]) {
      await app.setSize(1280, 720, zoom);
      await expect
        .configure({ soft: true })
        .poll(() => page.evaluate(clipped), { message: `${where} × ${zoom}`, timeout: 5000 })
        .toEqual([]);
    }
  });
});

test('a file goes from opening to export by keyboard alone', async ({ app, folder }) => {
  const { page } = app;
  const reach = async (target: Locator) => {
    await target.waitFor();
    for (let presses = 0; presses < 150; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press('Tab');
    }
    throw new Error(`Tab never reaches ${target}`);
  };
  const press = async (target: Locator) => {
    await reach(target);
    await page.keyboard.press('Enter');
  };
  const pick = async (name: string, start: string) => {
    await reach(select(page, name));
    await page.keyboard.press('Space');
    await page.keyboard.type(start);
    await page.keyboard.press('Enter');
  };

  await app.choose(sample('vendor'));
  await press(button(page, 'Open a file…'));
  await pick('Outcome', 'hba');
  await pick('Add a group column', 'diab');
  await press(button(page, 'Choose the method'));
  await pick('Balance', 'Pool');
  await app.menu('run');
  await press(button(page, 'Balance the groups'));
  await expect(auditRow(page, 'diabetes=yes')).not.toContainText('Under-covered');
  await expect(finding(page).getByRole('heading')).toBeFocused();

  await press(auditRow(page, 'diabetes=yes').getByRole('button'));
  await expect(page.getByRole('gridcell').first()).toHaveText(/\d/);
  await reach(page.getByRole('columnheader').first());
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('group', { name: 'The selected row' })).toContainText('diabetes=yes');

  await press(button(page, 'Report'));
  await expect(stepTitle(page)).toBeFocused();
  await app.choose(folder);
  await press(button(page, 'Export…'));
  await expect(page.getByText(/^\s*Wrote /)).toBeVisible();
  await access(join(folder, 'report.pdf'));
});
