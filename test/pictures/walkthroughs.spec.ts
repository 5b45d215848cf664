// Follows each walk-through in the real app, checks what it quotes and names, and takes its pictures.
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { button, exportTo, finding, goTo, select, settle } from '../e2e/screens/steps';
import { type App, expect, ROOT, test } from '../e2e/support/app';
import { WALKTHROUGHS } from '../support/manual';

interface Walk {
  app: App;
  page: Page;
  folder: string;
  /** Reads the screen. */
  look(): Promise<void>;
  /** Reads the screen, and saves the window or one part of it. */
  picture(name: string, part?: Locator): Promise<void>;
}

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

const WALKS: Record<string, (walk: Walk) => Promise<void>> = {
  async "Audit a vendor's model"({ app, page, folder, look, picture }) {
    await picture('vendor');
    await button(page, 'Balance the groups').click();
    await expect(finding(page)).toContainText('in line with');
    await picture('vendor-balanced', card(page, 'Coverage by group'));
    await goTo(page, 'Report');
    await exportTo(app, folder);
    await look();
  },

  async 'Intervals with no model of your own'({ page, look, picture }) {
    await goTo(page, 'Intervals');
    await picture('cohort', card(page, 'Intervals along the prediction'));
    await goTo(page, 'Compare');
    await look();
    await button(page, 'Try every difficulty (u)').click();
    await expect(page.getByRole('row', { name: /Learned spread/ }).getByRole('button', { name: 'Use' })).toBeVisible();
    await look();
  },

  async 'Sets of likely classes'({ page, picture }) {
    await picture('sets', card(page, 'Coverage by true class'));
    await goTo(page, 'Sets');
    await expect(card(page, 'Size of the sets')).toBeVisible();
  },

  async 'Flag abnormal records'({ page, look, picture }) {
    await goTo(page, 'Outliers');
    await look();
    await button(page, 'See the flagged rows, and why').click();
    await page.getByRole('gridcell', { name: /usual/ }).first().click();
    await picture('outliers');
  },

  async 'Does a cut-off serve every group?'({ page, picture }) {
    await page.getByRole('slider', { name: 'Cut-off to try' }).press('ArrowLeft');
    await button(page, 'Find a cut-off that is safe for every group').click();
    await expect(finding(page)).toContainText('confidence');
    await picture('risk', finding(page));
  },

  async 'Apply a saved calibration'({ page, picture }) {
    await page.getByText('One person', { exact: true }).click();
    for (const [name, level] of Object.entries({ sex: 'female', site: 'Central', diabetes: 'yes' })) {
      await select(page, name).selectOption(level);
    }
    for (const [name, value] of Object.entries({
      age: '59',
      bmi: '28',
      fasting_glucose: '8.2',
      triglycerides: '1.4',
    })) {
      await page.getByLabel(name, { exact: true }).fill(value);
    }
    await expect(card(page, 'Answer')).not.toContainText('unknown');
    await expect(card(page, 'Answer')).toContainText('diabetes=yes');
    await picture('person');
    await page.getByText('Finding', { exact: true }).click();
    await button(page, 'Report and export').click();
    await expect(button(page, 'Export…')).toBeVisible();
  },
};

for (const [title, { quotes, labels, pictures }] of Object.entries(WALKTHROUGHS)) {
  test(title, async ({ launch, folder }) => {
    // Grey edges on letters make a smaller file than coloured ones.
    const app = await launch({ args: ['--disable-lcd-text'] });
    const { page } = app;
    await app.setSize(1280, 760);
    await app.setTheme('light');

    let seen = '';
    const taken: string[] = [];
    const look = async () => {
      await settle(page);
      seen += (await page.locator('body').innerText()).replace(/\s+/g, ' ');
    };
    const picture = async (name: string, part?: Locator) => {
      await page.mouse.move(0, 0);
      await look();
      taken.push(`pictures/${name}.png`);
      await (part ?? page).screenshot({ path: join(ROOT, 'docs', taken.at(-1)!), animations: 'disabled' });
    };

    await page.getByRole('button', { name: title }).click();
    await expect(finding(page)).toBeVisible();
    await look();
    await WALKS[title]({ app, page, folder, look, picture });

    expect([...quotes, ...labels].filter((words) => !seen.includes(words))).toEqual([]);
    expect(taken).toEqual(expect.arrayContaining(pictures));
  });
}
