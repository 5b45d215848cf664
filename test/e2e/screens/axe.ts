import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { type App, expect } from '../support/app';

async function violations(page: Page, rules?: string[]) {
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
