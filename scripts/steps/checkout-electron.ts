import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFrom, CHECKOUT_LINK, type Electron, findElectron } from '#electron/cli/electron-runtime/find-electron';
import { officialSource } from '#electron/cli/electron-runtime/official-source';
import { ROOT } from './commands';
import { condaForgeSource } from './conda-forge-source';

/**
 * Electron for the scripts and tests. Where the official release is out of reach it comes from conda-forge, which the
 * command knows nothing of: so that copy is linked into the checkout, where the command built here finds it.
 */
export async function checkoutElectron(): Promise<Electron> {
  const electron = await findElectron(ROOT, [officialSource, condaForgeSource]);
  const link = join(ROOT, CHECKOUT_LINK);
  if (electron.folder === cachedFrom(condaForgeSource).folder && !existsSync(link)) {
    // A link is left dangling when the cache is deleted or moved.
    rmSync(link, { force: true });
    symlinkSync(electron.folder, link, 'junction');
  }
  return electron;
}
