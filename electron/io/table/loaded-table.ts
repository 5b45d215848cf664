import type { Dialect, Notice } from '#shared/table-info';
import type { Table } from '../../engine/data/table';
import type { Records } from './records';
import { cellsOfRows, type TableRows } from './table-rows';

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
}

/** The chosen rows as the file spells them, a cell for each column of the table: no digit or leading zero is lost. */
export function writtenCells({ written, source }: LoadedTable, rows: ArrayLike<number>): string[][] {
  return cellsOfRows(written, rows).map((cells) => source.columns.map(({ field }) => cells[field] ?? ''));
}
