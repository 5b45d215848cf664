import { open, stat } from 'node:fs/promises';
import { refuse } from '#shared/problem';
import { onFile, refuseFile } from './file-problem';
import { describeBytes } from './phrases';

const CHUNK_BYTES = 4 << 20;

/** The size of an ordinary file that is within the limit. */
export async function fileSize(path: string, maxBytes: number): Promise<number> {
  const stats = await onFile(path, 'read', () => stat(path));
  if (stats.isDirectory()) refuseFile(path, 'read', 'EISDIR');
  if (!stats.isFile()) {
    refuse({
      code: 'not-a-file',
      message: `${path} is a pipe or a device.`,
      remedy: 'Save its contents to a file, and open that.',
      file: path,
    });
  }
  if (stats.size > maxBytes) {
    refuse({
      code: 'file-too-large',
      message: `${path} holds ${describeBytes(stats.size)}; the limit for such a file is ${describeBytes(maxBytes)}.`,
      remedy: 'Check that it is the right file, or save a smaller one.',
      file: path,
    });
  }
  return stats.size;
}

/** Fills `bytes` with the whole file. `onChunk` works on each chunk while the next is being read. */
export async function readInto(path: string, bytes: Uint8Array, onChunk?: (chunk: Uint8Array) => void): Promise<void> {
  await onFile(path, 'read', async () => {
    const handle = await open(path);
    try {
      let chunk = bytes.subarray(0, 0);
      let done = 0;
      do {
        const [{ bytesRead }] = await Promise.all([
          handle.read(bytes, done, Math.min(CHUNK_BYTES, bytes.length - done), done),
          Promise.resolve(chunk).then(onChunk),
        ]);
        chunk = bytes.subarray(done, (done += bytesRead));
      } while (chunk.length > 0);
      if (done < bytes.length || (await handle.stat()).size !== done) refuseFile(path, 'read', 'EBUSY');
    } finally {
      await handle.close();
    }
  });
}

export async function readWholeFile(path: string, maxBytes: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(await fileSize(path, maxBytes));
  await readInto(path, bytes);
  return bytes;
}
