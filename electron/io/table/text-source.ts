import { crc32 } from 'node:zlib';
import { sharedBytes } from '../../engine/stats/shared-arrays';
import { readAt } from '../read-file';
import type { Stored } from './segments';
import { CR, LF } from './utf8';

/** A table's UTF-8, from `start` to `end`, which is worked through a window at a time. */
export interface TextSource {
  start: number;
  end: number;
  read(into: Buffer, position: number): void;
  /** Stores the tidied form of the window read last. It may be one byte longer, but only at the end. */
  keep(tidied: Buffer, position: number): Stored;
}

/** The last of `bytes` is spare, for a line end. */
export function heldText(bytes: Buffer): TextSource {
  return {
    start: 0,
    end: bytes.length - 1,
    read: (into, position) => void bytes.copy(into, 0, position),
    keep: (tidied, position) => bytes.subarray(position, position + tidied.copy(bytes, position)),
  };
}

/** Holds only the windows that needed tidying. */
export function textOnDisk(path: string, start: number, end: number): TextSource {
  let asRead = Buffer.alloc(0);
  let lengthRead = 0;
  return {
    start,
    end,
    read(into, position) {
      lengthRead = readAt(path, into, position);
      if (asRead.length < into.length) asRead = Buffer.allocUnsafeSlow(into.length);
      into.copy(asRead);
    },
    keep(tidied, position) {
      const isAsRead = tidied.equals(asRead.subarray(0, Math.min(lengthRead, tidied.length)));
      if (isAsRead) return { path, position, checksum: crc32(tidied) };
      const held = sharedBytes(tidied.length);
      held.set(tidied);
      return held;
    },
  };
}

const END_OF_FILE_MARK = 0x1a;

/** The whole lines from `position` that fit in `room`, each ended by LF or CRLF. Every byte keeps its place. */
export function linesAt(source: TextSource, position: number, room: Buffer): Buffer {
  const length = Math.max(0, Math.min(room.length - 1, source.end - position));
  let lines = room.subarray(0, length);
  source.read(lines, position);
  if (position + length < source.end) {
    // A CR at the very end may be half of a CRLF.
    lines = lines.subarray(0, lines.lastIndexOf(LF) + 1 || lines.lastIndexOf(CR, -2) + 1);
  } else if (length > 0 && lines[length - 1] !== LF) {
    const last = lines[length - 1] === END_OF_FILE_MARK ? length - 1 : length;
    lines = room.subarray(0, last + 1).fill(LF, last);
  }
  for (let at = lines.indexOf(CR); at >= 0; at = lines.indexOf(CR, at + 1)) if (lines[at + 1] !== LF) lines[at] = LF;
  return lines;
}
