import { utils } from '@e965/xlsx';
import { Unzip, UnzipInflate, zipSync } from 'fflate';
import { LIMITS } from '#shared/limits';
import { problemOf, refuse } from '#shared/problem';
import { type Runtime, stopIfCancelled } from '../../../engine/runtime';
import { requireMemoryToRead } from '../../require-memory';

/** Deflate shrinks a thousandfold at most, so one step inflates to 16 MB at most. */
const STEP_BYTES = 16_000;
/** The parser's peak use of memory, for each byte of XML and for each place in a sheet's grid. */
const MEMORY_PER_BYTE = 12;
const MEMORY_PER_CELL = 16;
/** An object that the parser makes for a link or a style takes the memory of this many cells. */
const OBJECT_CELLS = 10;

export function refuseDamaged(file: string): never {
  return refuse('damaged-workbook', {}, { file });
}

/** Counts the bytes as they come out, since the sizes that a zip declares can't be trusted. */
function inflateXml(zip: Uint8Array, file: string, runtime: Runtime): Map<string, Buffer> {
  const parts = new Map<string, Buffer>();
  let total = 0;
  const unzip = new Unzip((entry) => {
    const chunks: Uint8Array[] = [];
    entry.ondata = (error, chunk, isLast): void => {
      if (error) throw error;
      total += chunk.length;
      chunks.push(chunk);
      if (isLast) parts.set(entry.name, Buffer.concat(chunks.splice(0)));
    };
    if (/\.xml(\.rels)?$/.test(entry.name)) entry.start();
  });
  unzip.register(UnzipInflate);
  try {
    for (let start = 0; start < zip.length; start += STEP_BYTES) {
      stopIfCancelled(runtime);
      unzip.push(Uint8Array.from(zip.subarray(start, start + STEP_BYTES)), start + STEP_BYTES >= zip.length);
      if (total > LIMITS.workbookBytes) refuse('workbook-too-large/bytes', {}, { file });
    }
  } catch (thrown) {
    if (problemOf(thrown)) throw thrown;
    refuseDamaged(file);
  }
  requireMemoryToRead(total * MEMORY_PER_BYTE, file, runtime);
  return parts;
}

function columnNumber(letters: string): number {
  let number = 0;
  for (let i = 0; i < letters.length; i++) number = number * 26 + letters.charCodeAt(i) - 64;
  return number;
}

/** The parser makes an object for each cell under a link, and for each column under a style. */
function spannedPlaces(text: string): number {
  const styled = text.matchAll(/<(?:\w+:)?col\s[^<>]*>/g);
  const spans = Array.from(styled, ([tag]) => {
    const [min, max] = [/\bmin\s*=\s*["'](-?\d+)/, /\bmax\s*=\s*["'](\d+)/].map((name) =>
      Number(name.exec(tag)?.[1] ?? 0),
    );
    return Math.max(0, max - min);
  });
  const linked = Array.from(text.matchAll(/<(?:\w+:)?hyperlink\s[^<>]*?\bref\s*=\s*["']([^"'<>]*)/g), ([, range]) => {
    const { s: first, e: last } = utils.decode_range(range);
    return Math.abs((last.r - first.r + 1) * (last.c - first.c + 1));
  });
  return [...spans, ...linked].reduce((a, b) => a + b, 0);
}

/** The reader fills in the whole rectangle, so one far-off cell in a tiny file could take all memory. */
function gridSize(xml: Buffer, file: string): number {
  const text = xml.toString('latin1');
  let [rows, columns, lastRow] = [0, 0, 0];
  for (const match of text.matchAll(/<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Z]*)([^"'<>]*)[^<>]*>/g)) {
    const row = Number(match[2]) || 0;
    lastRow = Math.max(lastRow, row);
    // Cells that are formatted but empty widen nothing.
    if (match[1] === '' || match[0].endsWith('/>')) continue;
    rows = Math.max(rows, row);
    columns = Math.max(columns, columnNumber(match[1]));
  }
  if (columns > LIMITS.columns) refuse('too-many-columns', { count: columns }, { file });
  return rows * columns + 4 * lastRow + OBJECT_CELLS * spannedPlaces(text);
}

/** The workbook's XML, found to be within the limits and packed again, so that the parser sees only what was checked. */
export function checkedWorkbook(zip: Uint8Array, file: string, runtime: Runtime): Uint8Array<ArrayBuffer> {
  const parts = inflateXml(zip, file, runtime);
  if (!parts.has('xl/workbook.xml')) {
    if (parts.has('word/document.xml')) refuse('not-a-table', { kind: 'word' }, { file });
    if (parts.has('content.xml')) refuse('not-a-table', { kind: 'openDocument' }, { file });
    if ([...parts.keys()].some((name) => name.startsWith('xl/'))) refuseDamaged(file);
    refuse('not-a-table', { kind: 'zip' }, { file });
  }
  const cells = [...parts.values()].reduce((sum, xml) => sum + gridSize(xml, file), 0);
  if (cells > LIMITS.workbookCells) refuse('workbook-too-large/cells', {}, { file });
  requireMemoryToRead(cells * MEMORY_PER_CELL, file, runtime);
  return zipSync(Object.fromEntries(parts), { level: 0 });
}
