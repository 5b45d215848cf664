import type { ImportOptions } from '#shared/analysis/import';
import { refuse } from '#shared/problem';
import { namesAnId } from './id-like';
import { textBetween } from './segments';
import { firstRows, isGrid, spreadRows, type TableRows } from './table-rows';

const ROWS_COMPARED = 2000;

/** R writes no name above its row names, which all differ. A separator at the end of each row looks much the same. */
export function hasRowNames(header: string[], rows: TableRows, options: ImportOptions): boolean {
  if (isGrid(rows)) return false;
  if (options.rowNames !== undefined) return options.rowNames;
  if (!firstRows(rows, 20).some((cells) => cells.length === header.length + 1)) return false;
  const sample = spreadRows(rows, ROWS_COMPARED);
  const longer = sample.filter((cells) => cells.length === header.length + 1);
  const names = longer.map((cells) => cells[0]);
  if (longer.length <= 0.9 * sample.filter((cells) => cells.length > 1).length || new Set(names).size < names.length)
    return false;
  if (longer.some((cells) => cells.at(-1))) return true;
  if (namesAnId(header[0])) return false;

  const written = textBetween(rows.segments, rows.starts[0], rows.starts[1]).trim().split(rows.delimiter);
  const quotesNameOnly = written[0].startsWith('"') && written.slice(1).some((cell) => /^-?[\d.,]+$/.test(cell));
  // R quotes its row numbers, and no other number.
  if (quotesNameOnly && names.every((name) => /^[1-9]\d*$/.test(name))) return true;
  const countsUp =
    names[0] === '1' && names.every((name, row) => /^\d+$/.test(name) && (row === 0 || +name > +names[row - 1]));
  return (
    (quotesNameOnly || countsUp) &&
    refuse('ambiguous-row-names', { header, options }, { key: 'import.rowNames', line: rows.lines[0] })
  );
}
