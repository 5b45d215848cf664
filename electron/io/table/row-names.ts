import type { ImportOptions } from '#shared/analysis/import';
import { type Problem, refuse } from '#shared/problem';
import { namesAnId } from './id-like';
import { textBetween } from './segments';
import { firstRows, isGrid, spreadRows, type TableRows } from './table-rows';

const ROWS_COMPARED = 2000;

function twoReadings(header: string[], line: number, options: ImportOptions): Problem {
  const answer = (rowNames: boolean): { import: ImportOptions } => ({ import: { ...options, rowNames } });
  return {
    code: 'ambiguous-row-names',
    message:
      `Each row has one cell more than the header, and its last is blank. Either it starts with a row name and ` +
      `"${header.at(-1)}" is blank, or it starts with "${header[0]}" and ends with a separator.`,
    remedy: 'Say which: set import.rowNames to true or false.',
    key: 'import.rowNames',
    line,
    fixes: [
      { label: 'The first cell is a row name', settings: answer(true) },
      { label: `The first cell is "${header[0]}"`, settings: answer(false) },
    ],
  };
}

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
  return (quotesNameOnly || countsUp) && refuse(twoReadings(header, rows.lines[0], options));
}
