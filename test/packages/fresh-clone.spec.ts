import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test as base, expect, ROOT } from '../e2e/support/app';
import { debuggableElectron, expectReport, expectSampleResult, run, STARTING, whileRunning } from './support';

const test = base.extend<{ clone: string }>({
  /** The last commit, with nothing installed or built. */
  clone: async ({ folder }, use) => {
    await run(`git clone --quiet '${ROOT}' clone`, folder);
    await use(join(folder, 'clone'));
  },
});

test.skip(process.platform !== 'linux', 'It knows only where Linux keeps a profile.');

test('npm start is the only command needed, and it opens a file', async ({ clone, folder }) => {
  await whileRunning('npm start', clone, await debuggableElectron(folder), () => expectSampleResult(folder));

  // The file becomes a recent one only once the page has loaded and asked for it.
  const file = 'resources/samples/vendor.json';
  const settings = () => readFile(join(folder, 'Equicover', 'settings.json'), 'utf8').catch(() => '');
  await whileRunning('npm start -- FILE'.replace('FILE', file), clone, { XDG_CONFIG_HOME: folder }, () =>
    expect.poll(settings, STARTING).toContain(join(clone, file)),
  );
});

test('the demo needs no display, and the scripts for development work', async ({ clone, folder }) => {
  await run('npm run demo', clone, { DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
  await expectReport(join(clone, 'demo-output', 'report.pdf'));

  await writeFile(join(clone, 'FILE.ts'), 'console.log(String(6 * (7 as number)));');
  expect((await run('node scripts/run.js FILE.ts', clone)).stdout).toBe('42\n');

  await rm(join(clone, 'out'), { recursive: true });
  await run('npm run build:cli', clone);
  expect(['main/cli.js', 'renderer'].map((path) => existsSync(join(clone, 'out', path)))).toEqual([true, false]);

  await whileRunning('npm run dev', clone, await debuggableElectron(folder), () => expectSampleResult(folder));
});

test('some of the tests can be run alone', async ({ clone }) => {
  await run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', clone);
  await run('npm run build', clone);
  expect((await run('npx vitest run test/io', clone)).stdout).toMatch(/\d+ passed/);
  expect((await run('npm run test:e2e -- offline', clone)).stdout).toMatch(/\d+ passed/);
});
