import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runTool } from './commands';

const SOURCE_FOLDERS = ['electron', 'renderer', 'shared', 'resources'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'electron.vite.config.ts'];
/** Written last, and by the production build alone. */
const LAST_OUTPUT = 'out/renderer/index.html';

const changedAt = (path: string): number => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function build(): void {
  console.error('Building…');
  runTool('electron-vite', ['build', '--logLevel', 'warn']);
}

export function buildIfStale(): void {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  // `npm run dev` leaves a newer main.js behind, which expects Vite's server.
  const builtAt = changedAt(LAST_OUTPUT);
  if ([...sources, ...SOURCE_FILES, 'out/main/main.js'].some((path) => changedAt(path) > builtAt)) build();
}
