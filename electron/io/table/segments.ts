import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { refuse } from '#shared/problem';
import { readAt } from '../read-file';
import { asBuffer } from './utf8';

/** Bytes that are held in shared memory, or left in their file to be fetched again. */
export type Stored = Uint8Array | { path: string; position: number; checksum: number };

/** A run of whole records. `start` and `end` are byte offsets into all the table's records, laid end to end. */
export interface Segment {
  start: number;
  end: number;
  stored: Stored;
}

export function refuseChanged(path: string): never {
  return refuse('file-changed', {}, { file: basename(path) });
}

/** Each thread caches the segment that it last read from disk, since most reads fall in the same one. */
let buffer = Buffer.alloc(0);
let fetched: Stored | undefined;

/** Valid until this thread asks for another segment. */
export function bytesOf({ start, end, stored }: Segment): Buffer {
  if (stored instanceof Uint8Array) return asBuffer(stored);
  if (buffer.length < end - start) buffer = Buffer.allocUnsafeSlow(2 * (end - start));
  const bytes = buffer.subarray(0, end - start);
  if (fetched !== stored) {
    fetched = undefined;
    const isWhole = readAt(stored.path, bytes, stored.position) === bytes.length;
    if (!isWhole || crc32(bytes) !== stored.checksum) refuseChanged(stored.path);
    fetched = stored;
  }
  return bytes;
}

export function segmentsBetween(segments: Segment[], start: number, end: number): Segment[] {
  return segments.filter((segment) => segment.end > start && segment.start < end);
}

export function textBetween(segments: Segment[], start: number, end: number): string {
  return segmentsBetween(segments, start, end)
    .map((segment) => bytesOf(segment).toString('utf8', Math.max(0, start - segment.start), end - segment.start))
    .join('');
}
