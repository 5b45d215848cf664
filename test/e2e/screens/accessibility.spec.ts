import { access } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from '../support/app';
import { LONG_NAME, writeAwkwardTable } from './awkward-table';
import { expectAccessible } from './axe';
import {
  auditRow,
  button,
  finding,
  goTo,
  groupBy,
  openSample,
  openTable,
  run,
  sample,
  select,
  settle,
  stepTitle,
} from './steps';

const TASK_STEPS = ['Data', 'Method', 'Coverage', 'Compare', 'Report'];
const EVERY_STEP = ['Start', 'Apply', ...TASK_STEPS, 'Intervals'];

/** Visits these steps of an analysis that has been run, and the rows of the last, with their folds open. */
async function tour(page: Page, steps: string[], check: (where: string) => Promise<void>) {
  const look = async (where: string) => {
    await settle(page);
    await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute('open', '')));
    await check(where);
  };
  for (const step of steps) {
    await goTo(page, step);
    await look(step);
  }
  await page.getByRole('radio', { name: /Test rows/ }).check();
  await page.getByRole('gridcell', { name: /\d/ }).first().click();
  await expect(page.getByRole('group', { name: 'The selected row' })).toBeVisible();
  await look('Rows');
  if (steps !== EVERY_STEP) return;
  await button(page, 'Help').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await look('Help');
  await page.keyboard.press('Escape');
}

/** Runs in the page: whatever is cut off at the side with no way to scroll to it and no ellipsis. */
function clipped() {
  const faults: string[] = [];
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth || root.scrollHeight > root.clientHeight) faults.push('the window scrolls');
  for (const element of document.querySelectorAll<HTMLElement>('#app *')) {
    if (!element.checkVisibility() || element.closest('svg, select, input, .unseen, .scroller, .holder, .name'))
      continue;
    if (element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1) {
      faults.push(`${element.tagName}.${element.className}: ${element.textContent?.slice(0, 40)}`);
    }
  }
  return faults;
}

/** Runs in a page: chart texts that leave their chart, or run into another on the same line. */
function crowdedChartTexts() {
  return [...document.querySelectorAll('[role=img] svg')].flatMap((chart) => {
    const frame = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll('text')].map((text) => ({ text, box: text.getBoundingClientRect() }));
    const meets = (a: DOMRect, b: DOMRect) =>
      a !== b && Math.abs(a.y - b.y) < 3 && a.left < b.right && b.left < a.right;
    return texts
      .filter(({ box }) => box.width > 0)
      .filter(
        ({ box }) =>
          box.left < frame.left - 1 || box.right > frame.right + 1 || texts.some((other) => meets(box, other.box)),
      )
      .map(({ text }) => text.textContent);
  });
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

  await app.menu('previous-pane');
  await expect(page.getByRole('region', { name: 'Settings' })).toBeFocused();
  await press(button(page, 'Skip the settings (F6)'));
  await expect(page.getByRole('region', { name: 'Coverage', exact: true })).toBeFocused();

  const groups = page.getByRole('table', { name: 'Audit' }).getByRole('rowheader').getByRole('button');
  await reach(groups.first());
  await expect(groups.and(page.locator('[tabindex="0"]'))).toHaveCount(1);
  const place = (await groups.allInnerTexts()).indexOf('diabetes=yes');
  for (let row = 0; row < place; row++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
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
