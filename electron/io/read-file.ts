import { closeSync, openSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { refuse } from '#shared/problem';
import { explain, onFile, refuseFile } from './file-problem';

/** The size of an ordinary file that is within the limit. */
export async function fileSize(path: string, maxBytes: number): Promise<number> {
  const stats = await onFile(path, 'read', () => stat(path));
  if (stats.isDirectory()) refuseFile(path, 'read', 'EISDIR');
  if (!stats.isFile()) {
    refuse('not-a-file/device', {}, { file: path });
  }
  if (stats.size > maxBytes) {
    refuse('file-too-large', { size: stats.size, limit: maxBytes }, { file: path });
  }
  return stats.size;
}

export async function lastChange(path: string): Promise<number> {
  return (await onFile(path, 'read', () => stat(path))).mtimeMs;
}

/** Fills `into` from a place in the file, as far as the file goes, and returns the count of bytes. */
export function readAt(path: string, into: Uint8Array, position: number): number {
  let descriptor;
  try {
    descriptor = openSync(path, 'r');
    let done = 0;
    for (let count = -1; count !== 0 && done < into.length; done += count) {
      count = readSync(descriptor, into, done, into.length - done, position + done);
    }
    return done;
  } catch (thrown) {
    return explain(thrown, path, 'read');
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export async function readWholeFile(path: string, maxBytes: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(await fileSize(path, maxBytes));
  return bytes.subarray(0, readAt(path, bytes, 0));
}
