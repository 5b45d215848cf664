import type { JoinedSource } from '#shared/results/joins';
import type { Dialect, Notice } from '#shared/table-info';
import type { Match } from '../../engine/data/match-rows';
import type { Table } from '../../engine/data/table';
import type { Records } from './records';
import type { TableRows } from './table-rows';

/** Where a column's cells are in each record, and whether they are numbers to be respelled on export. */
export interface SourceColumn {
  field: number;
  holdsNumbers: boolean;
}

/** The file's own text, one record for each row of the table, so that an export loses no digit. */
export interface TableSource {
  records: Records;
  columns: SourceColumn[];
  /** Each record holds just the table's columns, in bare numbers and harmless text: it can be exported as it is. */
  verbatim: boolean;
}

export interface LoadedTable {
  table: Table;
  sha256: string;
  dialect: Dialect;
  notices: Notice[];
  /** The table's rows as the file holds them. */
  written: TableRows;
  source: TableSource;
  /** If several files were stacked: each, as it was read. */
  parts?: LoadedTable[];
  /** The files whose columns follow this file's own in `table`. `written` and `source` hold only its own. */
  joined?: Joined[];
}

/** A file that was joined to a table. */
export interface Joined extends Match {
  right: LoadedTable;
  /** The places of the added columns among its own: all but the key's. */
  places: number[];
  source: JoinedSource;
}
