import { existsSync, realpathSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { refuse } from '#shared/problem';
import { ensureFolder, renamePatiently } from '../../io/file-system';
import { officialSource } from './official-source';
import type { ElectronSource } from './source';

export interface Electron {
  /** The unpacked distribution. */
  folder: string;
  executable: string;
}

/** Where, in a checkout, the scripts link the Electron that they provided. An installed command has none. */
export const CHECKOUT_LINK = '.electron';

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

function electronIn(folder: string): Electron {
  return { folder, executable: join(folder, EXECUTABLES[process.platform] ?? 'electron') };
}

function cacheFolder(): string {
  const { EQUICOVER_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (EQUICOVER_CACHE) return resolve(EQUICOVER_CACHE);
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'equicover');
  return join(LOCALAPPDATA || XDG_CACHE_HOME || join(homedir(), '.cache'), 'equicover');
}

/** Where the cache keeps a source's Electron, whether or not it has been fetched. */
export function cachedFrom({ version }: ElectronSource): Electron {
  return electronIn(join(cacheFolder(), `electron-${version}-${process.platform}-${process.arch}`));
}

function namedByUser(folder: string): Electron {
  const electron = electronIn(resolve(folder));
  if (existsSync(electron.executable)) return electron;
  return refuse({
    code: 'no-electron',
    message: `ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${electron.executable}.`,
    remedy: 'Point it at an unpacked Electron distribution, or unset it.',
  });
}

/** The cache gets the whole distribution in one rename, so an interrupted fetch is never taken for a finished one. */
async function install(source: ElectronSource, { folder, executable }: Electron): Promise<void> {
  await ensureFolder(dirname(folder));
  const scratch = await mkdtemp(`${folder}.fetching-`);
  try {
    await renamePatiently(await source.fetch(scratch), folder);
  } catch (error) {
    const anotherProcessFinishedFirst = existsSync(executable);
    if (!anotherProcessFinishedFirst) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The user's own Electron, else the checkout's, else one fetched earlier, else the first source that can supply one. */
export async function findElectron(appFolder: string, sources = [officialSource]): Promise<Electron> {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return namedByUser(override);
  const linked = electronIn(join(appFolder, CHECKOUT_LINK));
  if (existsSync(linked.executable)) return electronIn(realpathSync(linked.folder));

  const cached = sources.map(cachedFrom).find(({ executable }) => existsSync(executable));
  if (cached) return cached;

  const failures = [];
  for (const source of sources) {
    console.error(`Fetching Electron ${source.version} from ${source.name}, once, into ${cacheFolder()}…`);
    try {
      await install(source, cachedFrom(source));
      return cachedFrom(source);
    } catch (error) {
      failures.push(`From ${source.name}: ${(error as Error).message}`);
    }
  }
  return refuse({
    code: 'no-electron',
    message: ['Electron, which shows the app and prints PDFs, could not be fetched.', ...failures].join('\n'),
    remedy:
      'Unpack an Electron release (41 or later) in a folder, and name that folder in ELECTRON_OVERRIDE_DIST_PATH. ' +
      'In a clone, "npm run demo" also provides one; where the release is out of reach, it needs micromamba.',
  });
}
