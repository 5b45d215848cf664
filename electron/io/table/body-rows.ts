import type { Notice } from '#shared/table-info';
import { isUnit } from './cells/units';
import { isValue, valueFields } from './header-row';
import { type Records, sliceRecords } from './records';
import { cellsOfRows, firstRows } from './split-cells';

const SUMMARY = /^((grand )?totals?|sum|summe|gesamt|totale?|totaal|somme|mean|average)\s*:?$/i;
const ROWS_COMPARED = 200;
const MOST_SUMMARIES = 3;

function isUnitsRow(cells: string[], below: string[][]): boolean {
  const fields = valueFields(below, cells.length);
  const isUnitOrBlank = (cell: string, field: number): boolean =>
    cell === '' || cell === '-' || (fields.includes(field) && isUnit(cell));
  return cells.every(isUnitOrBlank) && cells.some(isUnit);
}

/** `Total` and nothing but figures after it, where no row above is so labelled. */
function isSummaryRow(cells: string[], above: string[][]): boolean {
  const field = cells.findIndex((cell) => cell !== '');
  if (field < 0 || !SUMMARY.test(cells[field]) || above.some((row) => SUMMARY.test(row[field] ?? ''))) return false;
  const rest = cells.slice(field + 1).filter((cell) => cell !== '');
  return rest.length > 0 && rest.every(isValue);
}

/** The records below the header, less a first row of units and last rows of totals, which are no one's data. */
export function bodyRows(records: Records): { records: Records; notices: Notice[] } {
  const { lines } = records;
  const notices: Notice[] = [];
  const head = firstRows(records, ROWS_COMPARED);
  let [first, end] = [0, lines.length];
  if (head.length > 1 && isUnitsRow(head[0], head.slice(1, 20))) {
    notices.push({ code: 'units-row', message: `Skipped line ${lines[first++]}, which holds units.` });
  }
  const above = head.slice(0, Math.max(1, lines.length - MOST_SUMMARIES));
  while (
    end - first > 2 &&
    isSummaryRow(cellsOfRows(records, [end - 1])[0], above) &&
    lines.length - end < MOST_SUMMARIES
  ) {
    notices.push({ code: 'totals-row', message: `Skipped line ${lines[--end]}, which holds totals or means.` });
  }
  return { records: sliceRecords(records, first, end), notices };
}
