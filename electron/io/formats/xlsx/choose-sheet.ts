import { findHeaderRow, isValue } from '../../table/header-row';
import type { Grid } from '../../table/grid';
import { firstRows } from '../../table/table-rows';

export interface SheetChoice {
  name: string;
  isHidden: boolean;
  isEmpty: boolean;
  grid(): Grid;
}

const FRONT_MATTER =
  /\b(cover|title|read ?me|notes?|contents|about|info(rmation)?|instructions|dictionary|codebook|legend|metadata)\b/i;
const LONG = 50;
const LONGER_THAN_A_COVER = 20;

/** A cover has a few lines of text, or of labels beside values. A table is long, or has a column of figures. */
function holdsTable(grid: Grid): boolean {
  const head = firstRows(grid, 200);
  if (head.length < 2) return false;
  const body = head.slice(findHeaderRow(head, grid.lines) + 1);
  const columns = head[0]
    .map((_, field) => body.map((cells) => cells[field]).filter((cell) => cell !== ''))
    .filter((cells) => 2 * cells.length > body.length);
  if (columns.length >= 2 && body.length >= LONG) return true;
  const hasFigures = columns.some((cells) => cells.filter(isValue).length >= 0.8 * cells.length);
  return hasFigures && (columns.length > 2 || body.length >= LONGER_THAN_A_COVER);
}

/** The first visible sheet that holds a table; failing that, the one with the most rows. */
export function chooseSheet(sheets: SheetChoice[]): SheetChoice {
  const visible = sheets.filter(({ isHidden }) => !isHidden);
  const likely = visible.filter((sheet) => !FRONT_MATTER.test(sheet.name) && !sheet.isEmpty);
  const candidates = [likely, visible, sheets].find(({ length }) => length > 0) ?? sheets;
  return (
    candidates.find((sheet) => holdsTable(sheet.grid())) ??
    candidates.reduce((best, sheet) => (sheet.grid().rows.length > best.grid().rows.length ? sheet : best))
  );
}
