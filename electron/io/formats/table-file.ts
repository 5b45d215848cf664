import { createHash } from 'node:crypto';
import { type Runtime, stopIfCancelled } from '../../engine/runtime';
import { readAt } from '../read-file';
import { requireMemoryToRead } from '../require-memory';
import { refuseChanged } from '../table/segments';

export interface TableFile {
  path: string;
  /** Without its folder, as messages give it. */
  name: string;
  size: number;
}

export const CHUNK_BYTES = 1 << 20;

/** The chunk of the file that begins at `position`, read into the start of `buffer`. */
export function chunkAt({ path, size }: TableFile, position: number, buffer: Buffer, runtime: Runtime): Buffer {
  stopIfCancelled(runtime);
  runtime.progress('Opening the file', position / size);
  const chunk = buffer.subarray(0, Math.min(CHUNK_BYTES, size - position));
  if (readAt(path, chunk, position) < chunk.length) refuseChanged(path);
  return chunk;
}

/** The whole file, if there is memory for it and for the copies that decoding or unpacking makes. */
export function readBytes(file: TableFile, runtime: Runtime): { bytes: Buffer; sha256: string } {
  requireMemoryToRead(4 * file.size, file.name, runtime);
  const bytes = Buffer.allocUnsafeSlow(file.size);
  const hash = createHash('sha256');
  for (let position = 0; position < file.size; position += CHUNK_BYTES) {
    hash.update(chunkAt(file, position, bytes.subarray(position), runtime));
  }
  return { bytes, sha256: hash.digest('hex') };
}
