import { exec, execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../../package.json' with { type: 'json' };
import type { ElectronSource } from './source';

const version = manifest.devDependencies.electron;

/** The `electron` package from npm. Its own installer downloads the release, checks its hash and heeds ELECTRON_MIRROR. */
export const officialSource: ElectronSource = {
  name: 'its official release',
  version,
  async fetch(scratch) {
    // An installed command has no node_modules of its own, so the package is fetched when it is first needed.
    await writeFile(join(scratch, 'package.json'), JSON.stringify({ dependencies: { electron: version } }));
    await promisify(exec)('npm install --prefix . --ignore-scripts --no-audit --no-fund --fetch-retries 0', {
      cwd: scratch,
      timeout: 60_000,
    });
    const installed = join(scratch, 'node_modules', 'electron');
    const env = { ...process.env, electron_config_cache: join(scratch, 'download') };
    await promisify(execFile)(process.execPath, [join(installed, 'install.js')], { env }).catch((error) => {
      throw new Error(error.stderr.split('\n')[0], { cause: error });
    });
    return join(installed, 'dist');
  },
};
