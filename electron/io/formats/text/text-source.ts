import { crc32 } from 'node:zlib';
import { LIMITS } from '#shared/limits';
import { sharedBytes } from '../../../engine/stats/shared-arrays';
import { readAt } from '../../read-file';
import type { Stored } from '../../table/segments';
import { CR, LF } from '../../table/utf8';

/** A table's UTF-8, from `start` to `end`, which is worked through a window at a time. */
export interface TextSource {
  start: number;
  end: number;
  read(into: Buffer, position: number): void;
  /**
   * Stores the window read last, after its line ends were mended and its blank rows removed.
   * It grows only at the end of the file, by a missing line end.
   */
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

/** The whole lines from `position` that fit in `buffer`, each ended by LF or CRLF. Every byte keeps its place. */
export function linesAt(source: TextSource, position: number, buffer: Buffer): Buffer {
  const length = Math.max(0, Math.min(buffer.length - 1, source.end - position));
  let lines = buffer.subarray(0, length);
  source.read(lines, position);
  if (position + length < source.end) {
    // A CR at the very end may be half of a CRLF.
    lines = lines.subarray(0, lines.lastIndexOf(LF) + 1 || lines.lastIndexOf(CR, -2) + 1);
  } else if (length > 0 && lines[length - 1] !== LF) {
    const last = lines[length - 1] === END_OF_FILE_MARK ? length - 1 : length;
    lines = buffer.subarray(0, last + 1).fill(LF, last);
  }
  for (let at = lines.indexOf(CR); at >= 0; at = lines.indexOf(CR, at + 1)) if (lines[at + 1] !== LF) lines[at] = LF;
  return lines;
}

/** The same text, from the start of a line on. The first line is 1. */
export function fromLine(source: TextSource, line: number): TextSource {
  const buffer = Buffer.allocUnsafe(line > 1 ? Math.min(LIMITS.rowBytes, source.end + 1) : 0);
  let { start } = source;
  for (let passed = 1; passed < line;) {
    const lines = linesAt(source, start, buffer);
    if (lines.length === 0) break;
    let end = 0;
    for (; passed < line && end < lines.length; passed++) end = lines.indexOf(LF, end) + 1;
    start += end;
  }
  return { ...source, start };
}
