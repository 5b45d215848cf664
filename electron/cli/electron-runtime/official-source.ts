import { exec, execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../../package.json' with { type: 'json' };
import type { ElectronSource } from './source';

const version = manifest.devDependencies.electron;

/** The line of a failed script's output that says why, where the first may only say where. */
function reasonIn(stderr: string): string {
  const reason = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim();
  // The installer drops the cause of a network error.
  return reason.endsWith('fetch failed')
    ? 'the download failed. Behind a proxy, set HTTPS_PROXY, and NODE_EXTRA_CA_CERTS if it has its own certificate.'
    : reason;
}

/** Runs the `electron` package's own installer, which downloads the release and checks its hash. */
export async function runInstaller(electronPackage: string, downloads: string): Promise<string> {
  // Without the first, it ignores HTTP_PROXY, HTTPS_PROXY and NO_PROXY.
  const env = { ...process.env, ELECTRON_GET_USE_PROXY: 'true', electron_config_cache: downloads };
  await promisify(execFile)(process.execPath, [join(electronPackage, 'install.js')], { env }).catch((error) => {
    throw new Error(reasonIn(error.stderr), { cause: error });
  });
  return join(electronPackage, 'dist');
}

export const officialSource: ElectronSource = {
  name: 'its official release',
  version,
  async fetch(scratch) {
    if (!('require_module' in process.features && process.features.require_module)) {
      throw new Error(`its installer needs Node 20.19 or a later 20, or 22.12 or later. This is ${process.version}.`);
    }
    // An installed command has no node_modules of its own, so the package is fetched when it is first needed.
    await writeFile(join(scratch, 'package.json'), JSON.stringify({ dependencies: { electron: version } }));
    // The installer's support for proxies is an optional dependency.
    await promisify(exec)(
      'npm install --prefix . --include=optional --ignore-scripts --no-audit --no-fund --fetch-retries 0',
      { cwd: scratch, timeout: 60_000 },
    );
    return runInstaller(join(scratch, 'node_modules', 'electron'), join(scratch, 'download'));
  },
};
