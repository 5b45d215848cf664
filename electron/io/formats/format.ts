import type { ImportOptions } from '#shared/analysis/import';
import type { Dialect, Notice } from '#shared/table-info';
import type { Runtime } from '../../engine/runtime';
import type { CellRemarks } from '../table/grid';
import type { TableRows } from '../table/table-rows';
import type { TableFile } from './table-file';

/** What every format yields. `readTable` then finds the header and types the columns, by the same rules for all. */
export interface FileContent {
  /** Every row that is not blank, the header among them. */
  rows: TableRows;
  /** The format itself says that the first row is the names and all others are data, so neither is guessed. */
  isLaidOut?: boolean;
  /** Of the file's bytes. */
  sha256: string;
  /** What the format settles. */
  dialect: Pick<Dialect, 'format'> & Partial<Dialect>;
  notices?: Notice[];
  blankRows?: number;
  /** Rows in which a quoted cell spans lines. */
  multilineRows?: number;
  remarks?: CellRemarks;
}

/** The one function that a format provides. */
export type ReadFormat = (file: TableFile, options: ImportOptions, runtime: Runtime) => Promise<FileContent>;
