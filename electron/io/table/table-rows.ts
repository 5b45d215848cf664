import type { Grid } from './grid';
import { type Records, sliceRecords } from './records';
import { cellsOfRecords } from './split-cells';

/** A file's rows that are not blank: records of text, or cells as the file stores them. */
export type TableRows = Records | Grid;

export function isGrid(rows: TableRows): rows is Grid {
  return 'rows' in rows;
}

export function sliceRows(all: TableRows, first: number, end: number): TableRows {
  if (!isGrid(all)) return sliceRecords(all, first, end);
  return { rows: all.rows.slice(first, end), lines: all.lines.subarray(first, end) };
}

/** The cells of the chosen rows, as trimmed text. */
export function cellsOfRows(all: TableRows, rows: ArrayLike<number>): string[][] {
  return isGrid(all) ? Array.from(rows, (row) => all.rows[row].map(String)) : cellsOfRecords(all, rows);
}

/** Enough text to guess from, and little enough to be quick however wide the table is. */
const SAMPLE_BYTES = 2_000_000;
const USUAL_CELL_BYTES = 6;

function cellsOfSample(all: TableRows, rows: number[]): string[][] {
  let size = 0;
  const kept = rows.filter((row, place) => {
    size += isGrid(all) ? USUAL_CELL_BYTES * all.rows[row].length : all.starts[row + 1] - all.starts[row];
    return place < 2 || size <= SAMPLE_BYTES;
  });
  // In the file's order, so that no segment is fetched twice.
  return cellsOfRows(all, Int32Array.from(kept).sort());
}

export function firstRows(all: TableRows, most: number): string[][] {
  return cellsOfSample(all, [...Array(Math.min(most, all.lines.length)).keys()]);
}

export function lastRows(all: TableRows, most: number): string[][] {
  const count = all.lines.length;
  return cellsOfSample(
    all,
    Array.from({ length: Math.min(most, count) }, (_, back) => count - 1 - back),
  );
}

/** Rows from all through the table. Steps of the golden ratio can't line up with a repeating pattern in the rows. */
export function spreadRows(all: TableRows, most: number): string[][] {
  const count = all.lines.length;
  if (count <= most) return firstRows(all, most);
  const rows = Array.from({ length: most }, (_, step) => Math.floor(((step * 0.6180339887498949) % 1) * count));
  return cellsOfSample(all, [...new Set(rows)]);
}

export const SKIPPED_KINDS = ['units', 'description', 'totals', 'note'] as const;

/** A row that holds no data, by its place below the header. */
export interface SkippedRow {
  row: number;
  kind: (typeof SKIPPED_KINDS)[number];
}
