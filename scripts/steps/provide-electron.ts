import { spawnSync } from 'node:child_process';
import type { Electron } from '#electron/cli/electron-runtime/find-electron';
import {
  hasDisplay,
  installCommand,
  isRoot,
  lacksLibraries,
  LIBRARY_PACKAGES,
} from '#electron/cli/electron-runtime/linux-needs';
import { refuse } from '#shared/problem';
import { checkoutElectron } from './checkout-electron';
import { run } from './commands';

const isInstalled = (program: string): boolean => !spawnSync(program, ['-help'], { stdio: 'ignore' }).error;

function installSystemPackages(packages: string[]): void {
  if (!isRoot() || !isInstalled('apt-get')) {
    refuse({
      code: 'system-packages',
      message: 'Some system packages are missing. On Debian or Ubuntu, run this, then try again:',
      remedy: installCommand(packages),
    });
  }
  console.error('Installing system packages…');
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], env);
  run('apt-get', ['satisfy', '-qq', '--yes', '--no-install-recommends', packages.join(', ')], env);
}

/** Finds Electron, and sees that the system can run it: for `tests`, with Xvfb where there is no display. */
export async function provideElectron(purpose: 'app' | 'tests'): Promise<Electron> {
  const electron = await checkoutElectron();
  const missing = [
    ...(lacksLibraries(electron.executable) ? LIBRARY_PACKAGES : []),
    ...(purpose === 'tests' && !hasDisplay() && !isInstalled('Xvfb') ? ['xvfb', 'xauth'] : []),
  ];
  if (missing.length > 0) installSystemPackages(missing);
  return electron;
}
