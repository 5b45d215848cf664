import { exec, execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../../package.json' with { type: 'json' };
import type { ElectronSource } from './source';

const version = manifest.devDependencies.electron;

/** A firewall often drops a request without refusing it. A slow download that keeps coming is left to finish. */
const STALL_SECONDS = 15;

async function bytesUnder(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true });
  return names.reduce((sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0), 0);
}

/** Runs Electron's own installer, which checks the archive's hash and heeds ELECTRON_MIRROR. */
async function download(installer: string, scratch: string): Promise<void> {
  const temporary = join(scratch, 'download');
  await mkdir(temporary);
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary, electron_config_cache: temporary };
  const running = promisify(execFile)(process.execPath, [installer], { env });

  let bytesBefore = NaN;
  let stalledSeconds = 0;
  const watch = setInterval(async () => {
    const bytes = await bytesUnder(scratch).catch(() => NaN);
    stalledSeconds = bytes === bytesBefore ? stalledSeconds + 1 : 0;
    bytesBefore = bytes;
    if (stalledSeconds >= STALL_SECONDS) running.child.kill();
  }, 1000);

  try {
    await running;
  } catch (error) {
    const { killed, stderr } = error as { killed: boolean; stderr: string };
    throw new Error(killed ? `nothing arrived for ${STALL_SECONDS} seconds.` : stderr.split('\n')[0], { cause: error });
  } finally {
    clearInterval(watch);
  }
}

export const officialSource: ElectronSource = {
  name: 'its official release',
  version,
  async fetch(scratch) {
    // An installed command has no node_modules of its own, so the installer is fetched too.
    await writeFile(join(scratch, 'package.json'), JSON.stringify({ dependencies: { electron: version } }));
    await promisify(exec)('npm install --prefix . --ignore-scripts --no-audit --no-fund --fetch-retries 0', {
      cwd: scratch,
      timeout: 60_000,
    });
    const installed = join(scratch, 'node_modules', 'electron');
    await download(join(installed, 'install.js'), scratch);
    return join(installed, 'dist');
  },
};
