import { mkdir, stat } from 'node:fs/promises';
import stubborn from 'stubborn-fs';

/** On Windows, a virus scanner or the search index locks a new file for a moment. */
const PATIENCE = { timeout: 5000 };

export function renamePatiently(from: string, to: string): Promise<void> {
  return stubborn.retry.rename(PATIENCE)(from, to);
}

/** Throws if another program keeps the file locked, as a spreadsheet does on Windows. */
export async function requireUnlocked(path: string): Promise<void> {
  await stubborn.retry.close(PATIENCE)(await stubborn.retry.open(PATIENCE)(path, 'r+'));
}

/** Looks first, because on Windows `mkdir` throws for a drive's root, even with `recursive`. */
export async function ensureFolder(path: string): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isDirectory()) await mkdir(path, { recursive: true });
}
