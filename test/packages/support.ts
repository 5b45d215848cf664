import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect, type Page } from '@playwright/test';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import samples from '../../resources/samples/samples.json' with { type: 'json' };
import { checkoutElectron } from '../../scripts/steps/checkout-electron';

export const [SAMPLE] = samples;

/** Runs a line as it is typed at a prompt. It rejects unless the status is 0. */
export const run = (line: string, cwd: string, env: NodeJS.ProcessEnv = {}) =>
  promisify(execFile)('/bin/sh', ['-c', line], { cwd, env: { ...process.env, ...env }, maxBuffer: 64_000_000 });

async function expectPdf(path: string, words: RegExp) {
  const pdf = await getDocument({ data: new Uint8Array(await readFile(path)) }).promise;
  const { items } = await (await pdf.getPage(1)).getTextContent();
  expect(items.map((item) => ('str' in item ? item.str : '')).join(' ')).toMatch(words);
  expect(await pdf.getOutline()).not.toHaveLength(0);
}

export const expectReport = (path: string) => expectPdf(path, /coverage/i);

/** Tries every command of the `equicover` on the path, with no display. */
export async function expectWorkingCommand(samplesFolder: string, folder: string, env: NodeJS.ProcessEnv) {
  const headless = { ...env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined, SAMPLES: samplesFolder };
  const command = (line: string) => run(line, folder, headless);

  await command('equicover run "$SAMPLES/cohort.json" --out results --pdf --save-model saved.equicover');
  await expectReport(join(folder, 'results', 'report.pdf'));
  await command('equicover apply saved.equicover "$SAMPLES/synthetic-next-month.csv" --out later --pdf');
  await expectReport(join(folder, 'later', 'report.pdf'));
  const { stdout } = await command('equicover inspect "$SAMPLES/synthetic-cohort.csv" --json');
  expect(JSON.parse(stdout).rows).toBe(6000);

  await command('equicover verify --pdf');
  const record = (await readdir(folder)).find((name) => /^verification-.*\.pdf$/.test(name))!;
  await expectPdf(join(folder, record), /Passed: all/);

  for (const [line, code, cause] of [
    ['equicover run "$SAMPLES/vendor.json" --out audit --fail-on-undercoverage', 3, 'Wrote'],
    ['equicover run absent.json --out results', 2, 'absent.json'],
    ['equicover', 2, 'no display'],
  ] as const) {
    await expect(command(line)).rejects.toMatchObject({ code, stderr: expect.stringContaining(cause) });
  }
}

/** Playwright's Electron driver needs Node's inspector, which the fuses refuse, so these tests use Chromium's port. */
export function debuggingSwitches(folder: string) {
  return ['--remote-debugging-port=0', `--user-data-dir=${join(folder, 'profile')}`];
}

/** The settings for an Electron that adds those switches, since `equicover` and `npm start` take none. */
export async function debuggableElectron(folder: string) {
  const words = [(await checkoutElectron()).executable, ...debuggingSwitches(folder)].map((word) => `'${word}'`);
  const dist = join(folder, 'electron');
  await mkdir(dist);
  await writeFile(join(dist, 'electron'), `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
  return { ELECTRON_OVERRIDE_DIST_PATH: dist };
}

/** Keeps a line running, with all that it starts, for as long as `use` takes. */
export async function whileRunning(line: string, cwd: string, env: NodeJS.ProcessEnv, use: () => Promise<void>) {
  const child = spawn('/bin/sh', ['-c', line], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'inherit'],
    detached: true,
  });
  const exited = once(child, 'exit');
  try {
    await Promise.race([use(), exited.then(([status]) => Promise.reject(new Error(`${line} exited with ${status}.`)))]);
  } finally {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL');
    await exited;
  }
}

/** Long enough for a fresh clone to install its packages and build. */
export const STARTING = { timeout: 300_000, intervals: [500] };

async function pageOf(folder: string): Promise<Page> {
  const readPort = async () => (await readFile(join(folder, 'profile', 'DevToolsActivePort'), 'utf8')).split('\n')[0];
  await expect(readPort).toPass(STARTING);
  const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${await readPort()}`)).contexts();
  return context.pages().at(0) ?? context.waitForEvent('page');
}

/** Runs the first sample in the window of the app that was started with `debuggingSwitches(folder)`. */
export async function expectSampleResult(folder: string) {
  const page = await pageOf(folder);
  await page.getByRole('button', { name: SAMPLE.title }).click();
  await expect(page.getByText(/under-covered|below target|on target/i).first()).toBeVisible();
}
