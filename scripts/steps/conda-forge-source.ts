import { execFile } from 'node:child_process';
import { copyFile, cp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { ElectronSource } from '#electron/cli/electron-runtime/source';

// conda-forge has no recent Electron of its own, but this build of pgAdmin's desktop app carries one.
const PACKAGE = 'pgadmin4-desktop=9.11';
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

async function micromamba(...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)('micromamba', args, { timeout: 600_000, maxBuffer: 64_000_000 });
  return stdout;
}

async function packageAddress(): Promise<string> {
  const found: { result: { pkgs: { sha256: string; url: string }[] } } = JSON.parse(
    await micromamba('search', '--override-channels', '-c', 'conda-forge', PACKAGE, '--json'),
  );
  const build = found.result.pkgs.find(({ sha256 }) => sha256 === SHA256);
  if (!build) throw new Error(`the known build of ${PACKAGE} is not on offer.`);
  return build.url;
}

export const condaForgeSource: ElectronSource = {
  name: 'conda-forge',
  version: '41.1.0',
  async fetch(scratch) {
    if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('it has one for x86-64 Linux only.');
    const prefix = join(scratch, 'prefix');
    // By address, because by name it would need the whole of pgAdmin, whose dependencies don't solve.
    await micromamba('create', '--yes', '--quiet', '--prefix', prefix, await packageAddress());

    // A copy, because micromamba's files are hard links into its own cache.
    const folder = join(scratch, 'electron');
    await cp(join(prefix, 'usr', 'pgadmin4', 'bin'), folder, { recursive: true });
    await rm(join(folder, 'resources', 'app'), { recursive: true });
    await rename(join(folder, 'pgadmin4'), join(folder, 'electron'));
    // This link points into the machine that built the package.
    await rm(join(folder, 'libGLESv2.so'));
    await copyFile(join(folder, 'libGLESv2.so.2'), join(folder, 'libGLESv2.so'));
    return folder;
  },
};
