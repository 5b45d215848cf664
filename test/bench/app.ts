// Drives the built app through a regression or a risk analysis with groups, and prints what each action took.
// node scripts/run.js test/bench/app.ts ANALYSIS.json [--json]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { provideDisplay } from '../e2e/support/display';
import { type App, launchApp } from '../e2e/support/launch';
import { startStopwatch, type Timing } from './app-stopwatch';

/** The main process's peak, which covers every worker thread, and what Chromium's other processes hold now. */
function megabytes({ electron }: App) {
  return electron.evaluate(({ app }) => {
    const others = app.getAppMetrics().filter(({ type }) => type !== 'Browser');
    return others.reduce((sum, { memory }) => sum + memory.workingSetSize, process.resourceUsage().maxRSS) / 1024;
  });
}

async function measure(app: App, analysis: string, folder: string) {
  const { page } = app;
  const stopwatch = await startStopwatch(app);
  const actions: Record<string, Timing> = {};
  let peakMegabytes = 0;
  async function time(name: string, action: () => Promise<unknown>) {
    actions[name] = await stopwatch.time(action);
    peakMegabytes = Math.max(peakMegabytes, Math.round(await megabytes(app)));
    const problems = await page.getByRole('alert').filter({ hasText: /\S/ }).allInnerTexts();
    if (problems.length > 0) throw new Error(`${name}: ${problems.join(' ')}`);
  }
  const scrollTo = (share: number) =>
    page.locator('.ag-body-vertical-scroll-viewport').evaluate((bar, share) => {
      bar.dispatchEvent(new WheelEvent('wheel'));
      bar.scrollTop = share * bar.scrollHeight;
    }, share);

  await app.choose(analysis);
  await time('open', () => app.menu('open'));
  await time('run', () => app.menu('run'));

  const slider = page.getByRole('slider', { name: 'Cut-off to try' });
  if (await slider.count()) {
    actions['drag the cut-off'] = await stopwatch.drag(slider);
    await time('take the cut-off', () => page.getByRole('button', { name: /this cut-off$/ }).click());
    return { actions, peakMegabytes };
  }

  const coverage = page.getByLabel('Target coverage');
  await coverage.fill('95');
  await time('change α', () => coverage.press('Enter'));
  await coverage.fill('80');
  await time('change α again', () => coverage.press('Enter'));
  await time('change balance', () => page.getByLabel('Balance', { exact: true }).selectOption('none'));

  await time('show the rows', () => app.menu('step:results').then(() => page.getByText('Test rows (').click()));
  await time('page of rows', () => scrollTo(0.5));
  await time('scroll to the last row', () => scrollTo(1));
  const rows = Number((await page.getByText('Test rows (').innerText()).replace(/\D/g, ''));
  await page
    .locator(`.ag-row[row-index="${rows - 1}"]`, { hasText: /\d/ })
    .first()
    .waitFor({ timeout: 10_000 });
  await time('sort', () => page.getByRole('columnheader', { name: 'Upper' }).getByText('Upper').click());
  await time('filter', () => page.getByLabel('Missed rows only').check());

  await time('preview the report', () => app.menu('step:report'));
  for (const label of ['Report as PDF', 'Tables as CSV']) await page.getByLabel(label).check();
  const exportButton = page.getByRole('button', { name: 'Export…' });
  await app.choose(join(folder, 'results'), join(folder, 'cancelled'));
  await time('export', () => exportButton.click());

  await exportButton.click();
  await page.waitForTimeout(actions.export.seconds * 200);
  await time('cancel an export', () => app.menu('cancel'));
  return { actions, peakMegabytes };
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { json: { type: 'boolean' } } });
const stopDisplay = await provideDisplay();
const folder = await mkdtemp(join(tmpdir(), 'equicover-bench-'));
let app: App | undefined;
try {
  const launched = performance.now();
  app = await launchApp({ profile: join(folder, 'profile') });
  await app.page.getByRole('button', { name: /vendor/ }).waitFor();
  const launchSeconds = Math.round(performance.now() - launched) / 1000;
  app.page.setDefaultTimeout(600_000);

  const { actions, peakMegabytes } = await measure(app, resolve(positionals[0]), folder);
  if (values.json) console.log(JSON.stringify({ launchSeconds, peakMegabytes, actions }));
  else {
    console.table(actions);
    console.log(`Launch to usable: ${launchSeconds} s. Peak memory of all processes: ${peakMegabytes} MB.`);
  }
} finally {
  await app?.close();
  stopDisplay();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
