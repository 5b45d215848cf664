import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { refuse } from '#shared/problem';
import { ensureFolder, renamePatiently } from '../../io/file-system';
import { condaForgeSource } from './conda-forge-source';
import { officialSource } from './official-source';
import type { ElectronSource } from './source';

export interface Electron {
  /** The unpacked distribution. */
  folder: string;
  executable: string;
}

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

function overriding(folder: string): Electron {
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

/** The user's own Electron, else one fetched earlier, else the first source that can supply one. */
export async function findElectron(sources = [officialSource, condaForgeSource]): Promise<Electron> {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return overriding(override);

  const placeOf = ({ version }: ElectronSource): Electron =>
    electronIn(join(cacheFolder(), `electron-${version}-${process.platform}-${process.arch}`));
  const cached = sources.map(placeOf).find(({ executable }) => existsSync(executable));
  if (cached) return cached;

  const failures = [];
  for (const source of sources) {
    console.error(`Fetching Electron ${source.version} from ${source.name}, once, into ${cacheFolder()}…`);
    try {
      await install(source, placeOf(source));
      return placeOf(source);
    } catch (error) {
      failures.push(`From ${source.name}: ${(error as Error).message}`);
    }
  }
  return refuse({
    code: 'no-electron',
    message: ['Electron, which shows the app and prints PDFs, could not be fetched.', ...failures].join('\n'),
    remedy:
      'Unpack an Electron release (41 or later) in a folder, and name that folder in ELECTRON_OVERRIDE_DIST_PATH. ' +
      'On 64-bit Linux, installing micromamba also works.',
  });
}
