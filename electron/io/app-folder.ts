import { dirname, join, resolve } from 'node:path';

/** The folder of `package.json`, counted from the built code in `out/main`. In a packaged app it is an archive. */
export const APP_FOLDER = resolve(import.meta.dirname, '..', '..');

export const IS_PACKAGED = APP_FOLDER.endsWith('.asar');

/** A packaged app keeps `resources/` beside its archive, as real files that a saved analysis can name. */
export function resourcePath(...parts: string[]): string {
  return join(IS_PACKAGED ? dirname(APP_FOLDER) : join(APP_FOLDER, 'resources'), ...parts);
}
