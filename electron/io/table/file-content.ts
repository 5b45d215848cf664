import { constants, isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import type { Dialect } from '#shared/table-info';
import { type Runtime, stopIfCancelled } from '../../engine/runtime';
import { decodeText, loadEncoding } from '../decode-text';
import { describeBytes } from '../phrases';
import { fileSize, readAt } from '../read-file';
import { requireMemoryToRead } from '../require-memory';
import { fileKind } from './file-kind';
import type { StoredTable } from './grid';
import { refuseChanged } from './segments';
import { heldText, textOnDisk, type TextSource } from './text-source';
import { byteLengthOf, CR, LF, sharedUtf8 } from './utf8';

export interface FileContent {
  /** Text still to be split, or the cells of a format that stores them. */
  source: TextSource | StoredTable;
  sha256: string;
  /** What the file's format settles. */
  dialect: Pick<Dialect, 'format'> & Partial<Dialect>;
}

/** A file this small is held in memory, and may then be moved or edited before its results are exported. */
const ALWAYS_HELD_BYTES = 8_000_000;
const CHUNK_BYTES = 1 << 20;

/** The whole file if one string can hold it, else pieces cut at line ends. */
export function decodablePieces(bytes: Buffer, longest: number, file: string, encoding?: string): Buffer[] {
  if ((encoding ?? getBOMEncoding(bytes))?.startsWith('utf-16') && bytes.length > longest) {
    refuse({
      code: 'utf16-too-large',
      message: `${file} is UTF-16, which can't be read in pieces, and is larger than ${describeBytes(longest)}.`,
      remedy: 'Save it as UTF-8.',
      file,
    });
  }
  const pieces = [];
  let rest = bytes;
  while (rest.length > longest) {
    const end = rest.lastIndexOf(LF, longest - 1) + 1 || rest.lastIndexOf(CR, longest - 1) + 1 || longest;
    pieces.push(rest.subarray(0, end));
    rest = rest.subarray(end);
  }
  return [...pieces, rest];
}

/** Decoding comes before the file is shared out among threads, so that no cut can change what a byte means. */
function transcode(bytes: Buffer, file: string, encoding: string | undefined): Buffer {
  const pieces = decodablePieces(bytes, constants.MAX_STRING_LENGTH, file, encoding);
  const texts = [...pieces.map((piece) => decodeText(piece, encoding)), '\n'];
  if (byteLengthOf(texts) > LIMITS.tableBytes) {
    refuse({
      code: 'file-too-large',
      message: `The text of ${file} takes more than ${describeBytes(LIMITS.tableBytes)}.`,
      remedy: 'Save a copy with fewer rows or columns.',
      file,
    });
  }
  return sharedUtf8(texts);
}

function refuseBinary(source: TextSource, file: string): void {
  const top = Buffer.alloc(Math.min(source.end, 4096));
  source.read(top, 0);
  if (!top.includes(0)) return;
  refuse({
    code: 'not-a-table',
    message: `${file} is a binary file, or UTF-16 text without a byte order mark.`,
    remedy: 'Save the table as CSV or .xlsx. If it is UTF-16, set the encoding to utf-16le or utf-16be.',
    key: 'import.encoding',
    file,
  });
}

/** The next chunk of a file of that size, read into the start of `room`. */
function chunkAt(path: string, size: number, position: number, room: Buffer, runtime: Runtime): Buffer {
  stopIfCancelled(runtime);
  runtime.progress('Opening the file', position / size);
  const chunk = room.subarray(0, Math.min(CHUNK_BYTES, size - position));
  if (readAt(path, chunk, position) < chunk.length) refuseChanged(path);
  return chunk;
}

/** A file that decoding leaves as it is, but for a byte order mark, needs no copy in memory. */
function leaveOnDisk(path: string, size: number, runtime: Runtime): FileContent | undefined {
  const hash = createHash('sha256');
  const room = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  const start = getBOMEncoding(chunkAt(path, size, 0, room, runtime)) === 'utf-8' ? 3 : 0;
  for (let position = 0; position < size;) {
    const chunk = chunkAt(path, size, position, room, runtime);
    const lines = position + chunk.length < size ? chunk.subarray(0, chunk.lastIndexOf(LF) + 1) : chunk;
    const text = isAscii(lines) ? lines : Buffer.from(decodeText(lines));
    if (lines.length === 0 || !text.equals(lines.subarray(position === 0 ? start : 0))) return undefined;
    hash.update(lines);
    position += lines.length;
  }
  return { source: textOnDisk(path, start, size), sha256: hash.digest('hex'), dialect: { format: 'text' } };
}

async function hold(
  path: string,
  size: number,
  isZip: boolean,
  options: ImportOptions,
  runtime: Runtime,
): Promise<FileContent> {
  const file = basename(path);
  requireMemoryToRead(4 * size, file, runtime);
  const bytes = Buffer.allocUnsafeSlow(size);
  const hash = createHash('sha256');
  for (let position = 0; position < size; position += CHUNK_BYTES) {
    hash.update(chunkAt(path, size, position, bytes.subarray(position), runtime));
  }
  const sha256 = hash.digest('hex');
  if (isZip) return { ...(await import('./workbook/workbook')).readWorkbook(bytes, file, options, runtime), sha256 };
  const encoding = options.encoding ? await loadEncoding(options.encoding) : undefined;
  return {
    source: heldText(transcode(bytes, file, encoding)),
    sha256,
    dialect: { format: 'text', ...(encoding && { encoding }) },
  };
}

export async function readFileContent(path: string, options: ImportOptions, runtime: Runtime): Promise<FileContent> {
  const file = basename(path);
  const size = await fileSize(path, LIMITS.tableBytes);
  const top = Buffer.alloc(Math.min(size, 256));
  readAt(path, top, 0);
  const isZip = fileKind(top, file) === 'zip';
  const mayStay = size > ALWAYS_HELD_BYTES && !isZip && !options.encoding;
  const content = (mayStay && leaveOnDisk(path, size, runtime)) || (await hold(path, size, isZip, options, runtime));
  if (!('grid' in content.source)) refuseBinary(content.source, file);
  return content;
}
