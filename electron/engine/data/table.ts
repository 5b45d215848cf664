import type { Problem } from '#shared/problem';

interface ColumnBase {
  name: string;
  /** Row names, a record or patient number, or free text: no feature by default. */
  idLike?: boolean;
  /** It can be read more than one way, so using it is refused with this. */
  question?: Problem;
  /** If it was joined on: the file that it came from, without its columns, and each row's partner there, or −1. */
  origin?: { table: Table; rows: Int32Array };
}

/** NaN is missing. A date is milliseconds since 1970, UTC. */
export interface NumberColumn extends ColumnBase {
  type: 'number' | 'date';
  values: Float64Array;
}

/** −1 is missing. Levels read from a file are distinct under `foldLabel`, and sorted. */
export interface CategoryColumn extends ColumnBase {
  type: 'category';
  codes: Int32Array;
  levels: string[];
}

/** Row i is the UTF-8 from `offsets[i]` to `offsets[i + 1]`; empty is missing. */
export interface TextColumn extends ColumnBase {
  type: 'text';
  bytes: Uint8Array;
  offsets: Uint32Array;
}

export type Column = NumberColumn | CategoryColumn | TextColumn;

/** Plain data in shared memory, never changed once read. */
export interface Table {
  /** The file's name, without its folder. */
  file: string;
  rows: number;
  columns: Column[];
  /** The line of the file on which each row starts, from 1. */
  lines: Int32Array;
  /** If several files were stacked: each of them, and its first row. */
  parts?: { file: string; start: number }[];
}

/** A row's place in its file, for a problem to point at; or its partner's, if `column` came from a joined file. */
export function placeOf(table: Table, row: number, column?: Column): { file: string; line: number } {
  const origin = column?.origin;
  if (origin && origin.rows[row] >= 0) return placeOf(origin.table, origin.rows[row]);
  const { file, lines, parts } = table;
  return { file: parts?.findLast(({ start }) => start <= row)?.file ?? file, line: lines[row] };
}
