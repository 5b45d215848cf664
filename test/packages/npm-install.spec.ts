import { join } from 'node:path';
import { checkoutElectron } from '../../scripts/steps/checkout-electron';
import { ROOT, test } from '../e2e/support/app';
import { debuggableElectron, expectSampleResult, expectWorkingCommand, run, whileRunning } from './support';

test.skip(process.platform !== 'linux', 'It knows only the layout of an install on Linux.');

/** Keeps a global install inside the test's folder. */
const globalIn = (folder: string) => ({ npm_config_prefix: join(folder, 'prefix') });

async function expectWorkingInstall(folder: string) {
  const PATH = `${join(folder, 'prefix/bin')}:${process.env.PATH}`;
  const samples = join(folder, 'prefix/lib/node_modules/equicover/resources/samples');
  await expectWorkingCommand(samples, folder, { PATH, ELECTRON_OVERRIDE_DIST_PATH: (await checkoutElectron()).folder });
  await whileRunning('equicover', folder, { PATH, ...(await debuggableElectron(folder)) }, () =>
    expectSampleResult(folder),
  );
}

test('installed from a tarball, every command works and the app opens', async ({ folder }) => {
  await run('npm pack', ROOT, { npm_config_pack_destination: folder });
  await run('npm install --global ./equicover-0.1.0.tgz', folder, globalIn(folder));
  await expectWorkingInstall(folder);
});

test('installed from the last commit by a git address, it does the same', async ({ folder }) => {
  const line = 'npm install --global git+file:///path/to/clone';
  await run(line.replace('/path/to/clone', encodeURI(ROOT)), folder, globalIn(folder));
  await expectWorkingInstall(folder);
});
