import { constants, isAscii } from 'node:buffer';
import { createHash } from 'node:crypto';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import type { Runtime } from '../../../engine/runtime';
import { decodeText, loadEncoding } from '../../decode-text';
import { byteLengthOf, CR, LF, sharedUtf8 } from '../../table/utf8';
import type { FileContent } from '../format';
import { CHUNK_BYTES, chunkAt, readBytes, type TableFile } from '../table-file';
import { checkDelimiter, chooseDelimiter, refuseWrongDelimiter } from './delimiter';
import { indexRecords } from './index-records';
import { fromLine, heldText, linesAt, textOnDisk, type TextSource } from './text-source';

interface Text {
  source: TextSource;
  sha256: string;
}

/** A file this small is held in memory, and may then be moved or edited before its results are exported. */
const ALWAYS_HELD_BYTES = 8_000_000;
/** The whole file if one string can hold it, else pieces cut at line ends. */
export function decodablePieces(bytes: Buffer, longest: number, file: string, encoding?: string): Buffer[] {
  if ((encoding ?? getBOMEncoding(bytes))?.startsWith('utf-16') && bytes.length > longest) {
    refuse('utf16-too-large', { limit: longest }, { file });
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
    refuse('file-too-large/text', {}, { file });
  }
  return sharedUtf8(texts);
}

function refuseBinary(source: TextSource, file: string): void {
  const top = Buffer.alloc(Math.min(source.end, 4096));
  source.read(top, 0);
  if (!top.includes(0)) return;
  refuse('not-a-table/binary', {}, { key: 'import.encoding', file });
}

/** A file that is UTF-8 already is read from disk as it is needed. Any other gives undefined. */
function leaveOnDisk(file: TableFile, runtime: Runtime): Text | undefined {
  const hash = createHash('sha256');
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  const start = getBOMEncoding(chunkAt(file, 0, buffer, runtime)) === 'utf-8' ? 3 : 0;
  for (let position = 0; position < file.size;) {
    const chunk = chunkAt(file, position, buffer, runtime);
    const lines = position + chunk.length < file.size ? chunk.subarray(0, chunk.lastIndexOf(LF) + 1) : chunk;
    const text = isAscii(lines) ? lines : Buffer.from(decodeText(lines));
    if (lines.length === 0 || !text.equals(lines.subarray(position === 0 ? start : 0))) return undefined;
    hash.update(lines);
    position += lines.length;
  }
  return { source: textOnDisk(file.path, start, file.size), sha256: hash.digest('hex') };
}

function splitRows({ source, sha256 }: Text, file: string, options: ImportOptions, runtime: Runtime): FileContent {
  refuseBinary(source, file);
  // Excel's convention: a first line such as `sep=;` declares the separator.
  const top = linesAt(source, source.start, Buffer.alloc(LIMITS.columns + 100)).toString();
  const declared = /^"?sep=(.)"?[,;\t]*\r?\n/i.exec(top)?.[1];
  const firstLine = Math.max(options.headerRow ?? 1, declared ? 2 : 1);
  const rest = fromLine(source, firstLine);
  const guessed = chooseDelimiter(rest, runtime);
  const request = { source: rest, delimiter: checkDelimiter(options.delimiter ?? declared ?? guessed), firstLine };
  refuseWrongDelimiter(request, guessed, options, runtime);
  const { records, fault, ...counts } = indexRecords(request, runtime);
  if (fault) refuse(fault);
  return { rows: records, sha256, dialect: { format: 'text', delimiter: request.delimiter }, ...counts };
}

/** Delimited text from bytes in memory: a file's own, or those unpacked from it. */
export async function readTextBytes(
  { bytes, sha256 }: { bytes: Buffer; sha256: string },
  file: string,
  options: ImportOptions,
  runtime: Runtime,
): Promise<FileContent> {
  const encoding = options.encoding ? await loadEncoding(options.encoding) : undefined;
  const content = splitRows({ source: heldText(transcode(bytes, file, encoding)), sha256 }, file, options, runtime);
  return encoding ? { ...content, dialect: { ...content.dialect, encoding } } : content;
}

export async function readText(file: TableFile, options: ImportOptions, runtime: Runtime): Promise<FileContent> {
  const onDisk = file.size > ALWAYS_HELD_BYTES && !options.encoding && leaveOnDisk(file, runtime);
  if (onDisk) return splitRows(onDisk, file.name, options, runtime);
  return readTextBytes(readBytes(file, runtime), file.name, options, runtime);
}
