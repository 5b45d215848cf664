import { type FileMetaData, parquetMetadata } from 'hyparquet';
import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import { problemOf, refuse } from '#shared/problem';
import { noticeFor } from '#shared/wording/notices';
import { type Runtime, stopIfCancelled } from '../../../engine/runtime';
import { sharedInts } from '../../../engine/stats/shared-arrays';
import { requireMemoryToRead } from '../../require-memory';
import type { Records } from '../../table/records';
import { sharedUtf8 } from '../../table/utf8';
import type { FileContent } from '../format';
import { readBytes, type TableFile } from '../table-file';
import { expectSound } from './column-cells';
import { type Field, fieldsOf } from './fields';
import { quoted } from './spelling';

const SEGMENT_BYTES = 1 << 18;
/** The least that a cell takes: its separator, and its code in a column. */
const LEAST_CELL_BYTES = 5;
/** What a page takes in memory, for each value besides its own bytes. */
const VALUE_BYTES = 100;
/** Asking how much memory is free takes a call to the system, so it is done only after this much more is taken. */
const UNCHECKED_BYTES = 16_000_000;

function refuseUnpacked(file: string): never {
  return refuse('file-too-large/unpacked', {}, { file });
}

/** Judges the table by its footer. Its sizes may be too small, so pages are counted too as they are unpacked. */
function checkFooter(
  { num_rows, row_groups: groups }: FileMetaData,
  columns: number,
  file: string,
  runtime: Runtime,
): void {
  const rows = Number(num_rows);
  expectSound(groups.every((group) => group.num_rows >= 0n));
  expectSound(groups.reduce((sum, group) => sum + Number(group.num_rows), 0) === rows);
  if (rows > LIMITS.rows) refuse('too-many-rows/table', {});
  if (columns > LIMITS.columns) refuse('too-many-columns', { count: columns });
  const chunks = groups.flatMap((group) => group.columns.flatMap((column) => column.meta_data ?? []));
  if (chunks.some(({ codec }) => codec === 'LZO')) refuse('lzo-parquet', {}, { file });
  const unpacked = chunks.reduce((sum, chunk) => sum + Math.abs(Number(chunk.total_uncompressed_size)), 0);
  if (Math.max(unpacked, rows * columns) > LIMITS.tableBytes) refuseUnpacked(file);
  requireMemoryToRead(LEAST_CELL_BYTES * rows * columns, file, runtime);
}

/** A function that is told of each allocation beforehand, and refuses those that would not fit. */
function memoryGuard(file: string, runtime: Runtime): (bytes: number) => void {
  let unchecked = 0;
  return (bytes) => {
    unchecked += bytes;
    if (unchecked < UNCHECKED_BYTES) return;
    requireMemoryToRead(bytes + UNCHECKED_BYTES, file, runtime);
    unchecked = 0;
  };
}

/** The names, and then each row, as the cells of a comma-separated file. */
function* rowsOf({ row_groups: groups }: FileMetaData, fields: Field[]): Iterable<string[]> {
  yield fields.map(({ name }) => quoted(name));
  let firstRow = 0;
  for (const group of groups) {
    const rows = Number(group.num_rows);
    const columns = fields.map((field) => field.cells(group, firstRow));
    for (let row = 0; row < rows; row++) yield columns.map((column) => column.next().value as string);
    firstRow += rows;
  }
}

/** A row's line is its number, from 1. A row of nulls is left out, as a blank line of text is. */
function recordsOf(
  rows: Iterable<string[]>,
  count: number,
  reserve: (bytes: number) => void,
  file: string,
  runtime: Runtime,
): Records {
  const [starts, lines] = [sharedInts(count + 2), sharedInts(count + 1)];
  const segments: Records['segments'] = [];
  const texts: string[] = [];
  let [line, kept, stored] = [-1, 0, 0];
  const store = (): void => {
    stopIfCancelled(runtime);
    runtime.progress('Unpacking the file', line / (count + 1));
    reserve(starts[kept] - stored);
    segments.push({ start: stored, end: starts[kept], stored: sharedUtf8([texts.splice(0).join('')]) });
    stored = starts[kept];
  };
  for (const cells of rows) {
    const characters = cells.reduce((sum, cell) => sum + cell.length, 0);
    if (++line > 0 && characters === 0) continue;
    if (characters > LIMITS.rowBytes) refuse('row-too-large', {}, { line });
    const text = `${cells.join(',')}\n`;
    const end = starts[kept] + Buffer.byteLength(text);
    if (end > LIMITS.tableBytes) refuseUnpacked(file);
    texts.push(text);
    lines[kept++] = line;
    starts[kept] = end;
    if (end - stored >= SEGMENT_BYTES) store();
  }
  if (texts.length > 0) store();
  return { segments, delimiter: ',', starts: starts.subarray(0, kept + 1), lines: lines.subarray(0, kept) };
}

function parse(bytes: Buffer, file: string, options: ImportOptions, runtime: Runtime): Omit<FileContent, 'sha256'> {
  const metadata = parquetMetadata(bytes);
  const reserve = memoryGuard(file, runtime);
  let unpacked = 0;
  const admitPage = (size: number, values: number): void => {
    unpacked += size;
    if (unpacked > LIMITS.tableBytes) refuseUnpacked(file);
    reserve(size + VALUE_BYTES * values);
  };
  const { fields, skipped } = fieldsOf(metadata, options.decimal ?? '.', { bytes, admitPage });
  if (fields.length === 0 && skipped.length > 0) refuse('only-nested-columns', { names: skipped }, { file });
  checkFooter(metadata, fields.length, file, runtime);
  const count = Number(metadata.num_rows);
  const rows = recordsOf(rowsOf(metadata, fields), count, reserve, file, runtime);
  return {
    rows,
    isLaidOut: true,
    dialect: { format: 'parquet' },
    blankRows: count + 1 - rows.lines.length,
    notices: skipped.length > 0 ? [noticeFor('nested-columns', { names: skipped })] : [],
  };
}

/**
 * A Parquet file, as the text that a CSV of the same table would hold. The two then give the same results by
 * construction, and the rows lie in shared memory, where every thread can read and export them.
 */
export async function readParquet(file: TableFile, options: ImportOptions, runtime: Runtime): Promise<FileContent> {
  const { bytes, sha256 } = readBytes(file, runtime);
  try {
    return { ...parse(bytes, file.name, options, runtime), sha256 };
  } catch (thrown) {
    if (problemOf(thrown)) throw thrown;
    return refuse('damaged-file', { kind: 'Parquet' }, { file: file.name });
  }
}
