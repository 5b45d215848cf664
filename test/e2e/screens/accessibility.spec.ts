import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect } from '../support/app';
import { button, goTo, settle } from './steps';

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
