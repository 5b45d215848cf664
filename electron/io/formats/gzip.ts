import { createGunzip, gunzipSync } from 'node:zlib';
import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import { problemOf, refuse } from '#shared/problem';
import { type Runtime, stopIfCancelled } from '../../engine/runtime';
import { requireMemoryToRead } from '../require-memory';
import type { FileContent } from './format';
import { HEAD_BYTES, refuseOtherKinds } from './other-kinds';
import { CHUNK_BYTES, readBytes, type TableFile } from './table-file';
import { readTextBytes } from './text/text';

/** Unpacks every member and checks its checksum, but keeps nothing: the size that a file declares can't be trusted. */
async function unpackedSize(packed: Buffer, file: string, runtime: Runtime): Promise<number> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let size = 0;
  try {
    for await (const chunk of gunzip.end(packed) as AsyncIterable<Buffer>) {
      stopIfCancelled(runtime);
      size += chunk.length;
      if (size > LIMITS.tableBytes) refuse('file-too-large/unpacked', {}, { file });
    }
  } catch (thrown) {
    if (problemOf(thrown)) throw thrown;
    refuse('damaged-file', { kind: 'gzip' }, { file });
  }
  // zlib stops in silence at a zero after a member. Padding is harmless; anything beyond it would be lost rows.
  if (packed.subarray(gunzip.bytesWritten).some((byte) => byte !== 0))
    refuse('damaged-file', { kind: 'gzip' }, { file });
  return size;
}

/** Delimited text, packed with gzip. */
export async function readGzip(file: TableFile, options: ImportOptions, runtime: Runtime): Promise<FileContent> {
  const { bytes: packed, sha256 } = readBytes(file, runtime);
  const size = await unpackedSize(packed, file.name, runtime);
  requireMemoryToRead(4 * size, file.name, runtime);
  // In one chunk, so that the text is not held twice.
  const bytes = gunzipSync(packed, { chunkSize: size + CHUNK_BYTES });
  refuseOtherKinds(bytes.toString('latin1', 0, HEAD_BYTES), file.name, 'not-a-table/gzipped');
  return readTextBytes({ bytes, sha256 }, file.name, options, runtime);
}
