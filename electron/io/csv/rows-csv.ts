import type { CsvStyle } from '#shared/session';
import { blocks, type Runtime } from '../../engine/runtime';
import { exportedNames } from '../../engine/table/exported-names';
import type { Rows } from '../../engine/table/rows';
import type { Column } from '../../engine/table/table';
import type { LoadedTable } from '../table/loaded-table';
import { recordsCsv } from './records-csv';
import { writePieceTask } from './write-piece';

const PIECE_BYTES = 500_000;
/** Pieces formatted between writes: enough to busy the threads, few enough to hold at once. */
const PIECES_AT_ONCE = 16;

/** A view of shared memory, or else a copy: a view of any other would take its whole buffer across threads. */
function part<T extends Float64Array | Int32Array | Uint32Array | Uint8Array>(
  values: T,
  start: number,
  end: number,
): T {
  return (values.buffer instanceof SharedArrayBuffer ? values.subarray(start, end) : values.slice(start, end)) as T;
}

function partOfColumn(column: Column, start: number, end: number): Column {
  if (column.type === 'text') {
    const { bytes, offsets } = column;
    const first = offsets[start];
    return {
      ...column,
      bytes: part(bytes, first, offsets[end]),
      offsets: offsets.slice(start, end + 1).map((offset) => offset - first),
    };
  }
  if (column.type !== 'category') return { ...column, values: part(column.values, start, end) };
  if (column.levels.length <= end - start) return { ...column, codes: part(column.codes, start, end) };
  // More levels than rows: send each row's own.
  const codes = column.codes.slice(start, end);
  return {
    ...column,
    levels: Array.from(codes, (code) => column.levels[code] ?? ''),
    codes: codes.map((_, place) => place),
  };
}

/** `cp_row`, the input's columns as they were written, then `results`, which are aligned with `rows`. */
export async function* rowsCsv(
  loaded: LoadedTable,
  rows: Rows,
  results: Column[],
  style: CsvStyle,
  runtime: Runtime,
): AsyncIterable<Uint8Array> {
  const { table, source, dialect } = loaded;
  yield Buffer.from(recordsCsv(exportedNames(table, results), [], style));
  const rowBytes = source.records.bytes.length / table.rows + 12 * results.length;
  const pieces = blocks(rows.length, Math.ceil(PIECE_BYTES / rowBytes));
  for (const batch of blocks(pieces.length, PIECES_AT_ONCE)) {
    runtime.progress('Writing the rows', batch.start / pieces.length);
    const requests = pieces.slice(batch.start, batch.end).map(({ start, end }) => ({
      source,
      decimal: dialect.decimal,
      rows: part(rows, start, end),
      results: results.map((column) => partOfColumn(column, start, end)),
      style,
    }));
    yield* await runtime.map(writePieceTask, requests);
  }
}
