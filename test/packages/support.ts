import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect, type Page } from '@playwright/test';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import samples from '../../resources/samples/samples.json' with { type: 'json' };

export const [SAMPLE] = samples;

export const run = (program: string, args: string[], cwd: string) =>
  promisify(execFile)(program, args, { cwd, maxBuffer: 64_000_000 });

export async function expectReport(path: string) {
  const pdf = await getDocument({ data: new Uint8Array(await readFile(path)) }).promise;
  const { items } = await (await pdf.getPage(1)).getTextContent();
  expect(items.map((item) => ('str' in item ? item.str : '')).join(' ')).toMatch(/coverage/i);
  expect(await pdf.getOutline()).not.toHaveLength(0);
}

/** Playwright's Electron driver needs Node's inspector, which the fuses refuse, so these tests use Chromium's port. */
export function debuggingSwitches(folder: string) {
  return ['--remote-debugging-port=0', `--user-data-dir=${join(folder, 'profile')}`];
}

/** Runs a command that starts the app with those switches, and drives its page. */
export async function withWindow([program, ...args]: string[], folder: string, use: (page: Page) => Promise<void>) {
  const profile = join(folder, 'profile');
  const child = spawn(program, args, { cwd: folder, stdio: 'ignore', detached: true });
  const exited = once(child, 'exit');
  try {
    const readPort = async () => (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n')[0];
    await expect(readPort).toPass({ timeout: 60_000 });
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${await readPort()}`)).contexts();
    await use(context.pages().at(0) ?? (await context.waitForEvent('page')));
  } finally {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL');
    await exited;
  }
}

export async function expectSampleResult(page: Page) {
  await page.getByRole('button', { name: SAMPLE.title }).click();
  await expect(page.getByText(/under-covered|below target|on target/i).first()).toBeVisible();
}
