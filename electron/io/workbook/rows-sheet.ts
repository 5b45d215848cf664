import { labelAt } from '../../engine/data/columns';
import { exportedNames } from '../../engine/data/exported-names';
import type { Column } from '../../engine/data/table';
import type { Rows } from '../../engine/stats/rows';
import { isCurrency, readNumber } from '../table/cells/number';
import type { LoadedTable } from '../table/loaded-table';
import { writtenCells } from '../table/written-cells';
import type { Sheet, SheetCell } from './sheet';

/** Excel keeps 15 digits of a number. */
const LONG_WHOLE_NUMBER = /^-?\d{16,}$/;

/** What the CSV files hold, typed. `12%`, `79.7 kg` and a mark such as `NA` stay text, as they do there. */
function inputCell(column: Column, row: number, written: string): SheetCell {
  if (column.type === 'date')
    return Number.isNaN(column.values[row]) || column.question ? written : new Date(column.values[row]);
  if (column.type !== 'number' || column.question?.key === 'import.decimal') return written;
  const value = column.values[row];
  if (Number.isNaN(value) || LONG_WHOLE_NUMBER.test(written)) return written;
  if (Number(written) === value) return value;
  const number = readNumber(written);
  return number && (number.symbol === '' || isCurrency(number.symbol)) ? value : written;
}

function resultCell(column: Column, place: number): SheetCell {
  return column.type === 'number' ? column.values[place] : labelAt(column, place);
}

/** The same table as `rowsCsv` writes. */
export function rowsSheet(loaded: LoadedTable, rows: Rows, results: Column[]): Omit<Sheet, 'name'> {
  const { table } = loaded;
  return {
    header: exportedNames(table, results),
    rowCount: rows.length,
    rows: (start, end) =>
      writtenCells(loaded, rows.subarray(start, end)).map((written, i) => [
        rows[start + i] + 1,
        ...table.columns.map((column, field) => inputCell(column, rows[start + i], written[field])),
        ...results.map((column) => resultCell(column, start + i)),
      ]),
  };
}
