import type { TableInfo } from '#shared/table-info';
import { labelAt } from '../../engine/data/columns';
import { describeColumn } from '../../engine/data/describe-column';
import type { LoadedTable } from './loaded-table';
import { writtenCells } from './written-cells';

const PREVIEW_ROWS = 50;
const PREVIEW_CELLS = 20_000;
const LONGEST_CELL = 1000;

/** A column with a question shows its cells as written, since they are what the question is about. */
function preview(loaded: LoadedTable): (string | null)[][] {
  const { table } = loaded;
  const count = Math.min(table.rows, PREVIEW_ROWS, Math.ceil(PREVIEW_CELLS / table.columns.length));
  return Array.from({ length: count }, (_, row) => {
    let cells: string[] | undefined;
    return table.columns.map((column, place) => {
      const text = column.question ? (cells ??= writtenCells(loaded, [row])[0])[place] : labelAt(column, row);
      return text ? text.slice(0, LONGEST_CELL) : null;
    });
  });
}

export function describeTable(loaded: LoadedTable): TableInfo {
  const { table, sha256, dialect, notices } = loaded;
  const columns = table.columns.map((column) => describeColumn(column, table.rows));
  return { file: table.file, sha256, rows: table.rows, columns, dialect, notices, preview: preview(loaded) };
}
