import { foldName } from '#shared/names';
import { classify } from './cells/classify';
import { WORD } from './cells/kinds';
import { isMissingValue } from './cells/missing';
import { isUnit } from './cells/units';
import { valueFields } from './header-row';
import { firstRows, type SkippedRow, sliceRows, spreadRows, type TableRows } from './table-rows';

const MOST_LABEL_ROWS = 4;
const ROWS_COMPARED = 200;
const DASHES = /^[-–—=_:]+$/;

/** What ids of one kind share: `P001` and `P27` are both `p0`. */
function shapeOf(cell: string): string {
  return foldName(cell).replace(/\d+/g, '0');
}

function letters(cell: string): string {
  return foldName(cell).replace(/[^\p{L}\d]/gu, '');
}

/**
 * A row is data if it holds any value, or any level or kind of id that the other rows hold. Even without these it may
 * be a person whose results all read "refused", so it must also show some sign of describing the columns.
 */
function kindOf(cells: string[], header: string[], others: string[][]): SkippedRow['kind'] | undefined {
  const filledFields = [...cells.keys()].filter(
    (field) => !DASHES.test(cells[field]) && !isMissingValue(cells[field], []),
  );
  if (filledFields.length === 0)
    return cells.length > 1 && cells.every((cell) => cell === '' || DASHES.test(cell)) ? 'units' : undefined;
  if (filledFields.some((field) => classify(cells[field], [], false).kind !== WORD)) return undefined;
  const numeric = new Set(valueFields(others.slice(-20), cells.length));
  const recurs = (field: number): boolean => {
    const shape = shapeOf(cells[field]);
    return others.some((row) => shapeOf(row[field] ?? '') === shape);
  };
  if (filledFields.some(recurs)) return undefined;
  const words = filledFields.filter((field) => numeric.has(field)).map((field) => cells[field]);
  if (words.some(isUnit)) return 'units';
  const echoesName = filledFields.some((field) => header[field] && letters(cells[field]) === letters(header[field]));
  const namesEach = words.length > 1 && words.length === numeric.size && new Set(words).size === words.length;
  const isSentence = words.some((cell) => cell.startsWith('{"') || cell.endsWith('?'));
  return echoesName || namesEach || isSentence ? 'description' : undefined;
}

/** The rows of units, questions or descriptions that laboratories and survey tools put below the header. */
export function labelRows(all: TableRows, header: string[]): SkippedRow[] {
  const head = firstRows(all, MOST_LABEL_ROWS + 1);
  const found: SkippedRow[] = [];
  for (let row = 0; row < head.length - 1; row++) {
    // The next rows may be labels too, and repeat this one's words.
    const first = all.lines.length > 2 * MOST_LABEL_ROWS ? MOST_LABEL_ROWS : row + 1;
    const kind = kindOf(head[row], header, spreadRows(sliceRows(all, first, all.lines.length), ROWS_COMPARED));
    if (!kind) break;
    found.push({ row, kind });
  }
  return found;
}
