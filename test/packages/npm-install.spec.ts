import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkoutElectron } from '../../scripts/steps/checkout-electron';
import { ROOT, test } from '../e2e/support/app';
import { debuggingSwitches, expectReport, expectSampleResult, run, SAMPLE, withWindow } from './support';

test.skip(process.platform !== 'linux', 'It knows only the layout of an install on Linux.');

/** An Electron that adds the switches, since `equicover` alone takes none. */
async function debuggableElectron(folder: string) {
  const words = [(await checkoutElectron()).executable, ...debuggingSwitches(folder)].map((word) => `'${word}'`);
  const dist = join(folder, 'electron');
  await mkdir(dist);
  await writeFile(join(dist, 'electron'), `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
  return dist;
}

async function expectWorkingInstall(source: string, folder: string) {
  const prefix = join(folder, 'prefix');
  await run('npm', ['install', '--global', '--prefix', prefix, source], folder);
  const equicover = join(prefix, 'bin', 'equicover');

  const analysis = join(prefix, 'lib/node_modules/equicover/resources/samples', SAMPLE.analysis);
  const plain = `ELECTRON_OVERRIDE_DIST_PATH=${(await checkoutElectron()).folder}`;
  await run('env', [plain, equicover, 'run', analysis, '--out', 'results', '--pdf'], folder);
  await expectReport(join(folder, 'results', 'report.pdf'));

  const override = `ELECTRON_OVERRIDE_DIST_PATH=${await debuggableElectron(folder)}`;
  await withWindow(['env', override, equicover], folder, expectSampleResult);
}

test('installed from a tarball, the command prints a PDF and opens the app', async ({ folder }) => {
  await run('npm', ['pack', '--pack-destination', folder], ROOT);
  const [tarball] = await readdir(folder);
  await expectWorkingInstall(join(folder, tarball), folder);
});

test('installed from the last commit by a git address, it does the same', ({ folder }) =>
  expectWorkingInstall(`git+${pathToFileURL(ROOT)}`, folder));
