import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { refuse } from '#shared/problem';
import { readAt } from '../read-file';
import { asBuffer } from './utf8';

/** Bytes that are held in shared memory, or left in their file to be fetched again. */
export type Stored = Uint8Array | { path: string; position: number; checksum: number };

/** Whole records: the bytes from `start` to `end` of all the table's records laid end to end. */
export interface Segment {
  start: number;
  end: number;
  stored: Stored;
}

export function refuseChanged(path: string): never {
  const file = basename(path);
  return refuse({
    code: 'file-changed',
    message: `${file} has changed since it was opened.`,
    remedy: 'Run the analysis again, and leave the file as it is until the results are exported.',
    file,
  });
}

/** Each thread fetches into one buffer, and remembers what is in it. */
let room = Buffer.alloc(0);
let fetched: Stored | undefined;

/** Valid until this thread asks for another segment. */
export function bytesOf({ start, end, stored }: Segment): Buffer {
  if (stored instanceof Uint8Array) return asBuffer(stored);
  if (room.length < end - start) room = Buffer.allocUnsafeSlow(2 * (end - start));
  const bytes = room.subarray(0, end - start);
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
