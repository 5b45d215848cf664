import type { CsvStyle } from '#shared/session';
import { exportedNames } from '../../engine/data/exported-names';
import type { Column } from '../../engine/data/table';
import { blocks, type Runtime } from '../../engine/runtime';
import type { Rows } from '../../engine/stats/rows';
import { sharedBytes } from '../../engine/stats/shared-arrays';
import { joinedText } from '../table/written-cells';
import type { LoadedTable } from '../table/loaded-table';
import { segmentsBetween } from '../table/segments';
import { recordsCsv } from './records-csv';
import { writePieceTask } from './write-piece';

const PIECE_BYTES = 250_000;
/** Pieces formatted between writes: enough to busy the threads, few enough to hold at once. */
const PIECES_AT_ONCE = 12;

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

/**
 * `cp_row`, the input's columns as they were written, then `results`, which are aligned with the ascending `rows`.
 * A chunk's memory is used again: it is valid until the next is asked for.
 */
export async function* rowsCsv(
  loaded: LoadedTable,
  rows: Rows,
  results: Column[],
  style: CsvStyle,
  runtime: Runtime,
): AsyncIterable<Uint8Array> {
  const { table, source, dialect, joined = [] } = loaded;
  yield Buffer.from(recordsCsv(exportedNames(table, results), [], style));
  const { starts, segments } = source.records;
  const rowBytes =
    (starts[table.rows] - starts[0]) / table.rows +
    12 * (results.length + table.columns.length - source.columns.length + 1);
  runtime.releaseMemory();
  const rooms = Array.from({ length: PIECES_AT_ONCE }, () => sharedBytes(2 * PIECE_BYTES));
  const pieces = blocks(rows.length, Math.ceil(PIECE_BYTES / rowBytes));
  for (const batch of blocks(pieces.length, PIECES_AT_ONCE)) {
    runtime.progress('Writing the rows', batch.start / pieces.length);
    const requests = pieces.slice(batch.start, batch.end).map(({ start, end }, place) => ({
      source: {
        ...source,
        records: {
          ...source.records,
          segments: segmentsBetween(segments, starts[rows[start]], starts[rows[end - 1] + 1]),
        },
      },
      room: rooms[place],
      decimal: dialect.decimal,
      rows: part(rows, start, end),
      joined: joined.map((join) => joinedText(join, rows.subarray(start, end))),
      results: results.map((column) => partOfColumn(column, start, end)),
      style,
    }));
    yield* await runtime.map(writePieceTask, requests);
  }
}
