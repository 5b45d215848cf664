import { constants, isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import type { Dialect } from '#shared/table-info';
import { sharedBytes } from '../../engine/maths/shared-arrays';
import { type Runtime, stopIfCancelled } from '../../engine/runtime';
import { decodeText, loadEncoding } from '../decode-text';
import { fileSize, readInto } from '../read-file';
import { describeBytes } from '../phrases';
import { requireMemoryToRead } from '../require-memory';
import { fileKind } from './file-kind';
import { asBuffer, byteLengthOf, CR, LF, sharedUtf8 } from './utf8';

/** A file's table as UTF-8 in shared memory, every line of it ended by LF or CRLF. */
export interface FileText {
  bytes: Buffer;
  sha256: string;
  /** What the file's format settles. */
  dialect: Pick<Dialect, 'format'> & Partial<Dialect>;
}

const END_OF_FILE_MARK = 0x1a;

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
function transcode(bytes: Buffer, file: string, encoding: string | undefined, runtime: Runtime): Buffer {
  requireMemoryToRead(3 * bytes.length, file, runtime);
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

/** `bytes` ends with a line end of ours, which is dropped if the file had its own. */
function unifyLineEnds(bytes: Buffer): Buffer {
  if (bytes.at(-2) === END_OF_FILE_MARK) bytes = bytes.subarray(0, -1).fill(LF, bytes.length - 2);
  for (let at = bytes.indexOf(CR); at >= 0; at = bytes.indexOf(CR, at + 1)) if (bytes[at + 1] !== LF) bytes[at] = LF;
  return bytes.at(-2) === LF ? bytes.subarray(0, -1) : bytes;
}

function refuseBinary(bytes: Buffer, file: string): void {
  if (!bytes.subarray(0, 4096).includes(0)) return;
  refuse({
    code: 'not-a-table',
    message: `${file} is a binary file, or UTF-16 text without a byte order mark.`,
    remedy: 'Save the table as CSV or .xlsx. If it is UTF-16, set the encoding to utf-16le or utf-16be.',
    key: 'import.encoding',
    file,
  });
}

export async function readFileText(path: string, options: ImportOptions, runtime: Runtime): Promise<FileText> {
  const file = basename(path);
  const size = await fileSize(path, LIMITS.tableBytes);
  requireMemoryToRead(size, file, runtime);
  const ended = asBuffer(sharedBytes(size + 1)).fill(LF, size);
  const raw = ended.subarray(0, size);
  const hash = createHash('sha256');
  await readInto(path, raw, (chunk) => {
    stopIfCancelled(runtime);
    hash.update(chunk);
    runtime.progress('Opening the file', chunk.byteOffset / (size + 1));
  });
  const sha256 = hash.digest('hex');

  if (fileKind(raw, file) === 'zip') {
    const { readWorkbook } = await import('./workbook');
    const { bytes, dialect } = await readWorkbook(raw, file, options, runtime);
    return { bytes, sha256, dialect };
  }
  const encoding = options.encoding ? await loadEncoding(options.encoding) : undefined;
  // ASCII is its own UTF-8, and a large file is spared two copies.
  const bytes = !encoding && isAscii(raw) ? ended : transcode(raw, file, encoding, runtime);
  refuseBinary(bytes, file);
  return { bytes: unifyLineEnds(bytes), sha256, dialect: { format: 'text', ...(encoding && { encoding }) } };
}
