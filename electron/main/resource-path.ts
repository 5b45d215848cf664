import { join } from 'node:path';
import { app } from 'electron';

/** A packaged app keeps `resources/` beside its archive, as real files that a saved analysis can name. */
export function resourcePath(...parts: string[]): string {
  return join(app.isPackaged ? process.resourcesPath : join(app.getAppPath(), 'resources'), ...parts);
}
