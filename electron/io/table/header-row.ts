import { readDate } from './cells/date';
import { isMissingValue } from './cells/missing';
import { readNumber } from './cells/number';

/** The commonest of the counts; the largest, on a tie. */
export function commonest(counts: number[]): number {
  const votes = new Map<number, number>();
  for (const count of counts) votes.set(count, (votes.get(count) ?? 0) + 1);
  return [...votes].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

export function isValue(cell: string): boolean {
  return readNumber(cell) !== undefined || readDate(cell) !== undefined;
}

function isValueOrMissing(cell: string): boolean {
  return isMissingValue(cell, []) || isValue(cell);
}

function filled(cells: string[]): number {
  return cells.filter((cell) => cell !== '').length;
}

/** The fields in which most rows that say anything hold a number or a date. */
export function valueFields(rows: string[][], width: number): number[] {
  return [...Array(width).keys()].filter((field) => {
    const cells = rows.map((row) => row[field]).filter((cell) => cell);
    return 2 * cells.filter(isValue).length >= Math.max(1, cells.length);
  });
}

/**
 * Which of a file's first rows holds the column names: the fullest of those above the first row of values.
 * `lines` tells where blank lines were; of two rows as full, the one below a blank line wins.
 */
export function findHeaderRow(rows: string[][], lines: Int32Array): number {
  const below = rows.slice(rows.length >> 1);
  const width = commonest(below.map((cells) => cells.length));
  const usuallyFilled = commonest(below.map(filled));
  const fields = valueFields(below.slice(-20), width);
  const isSubstantial = (cells: string[]): boolean => 2 * filled(cells) > usuallyFilled && cells.length >= width - 1;
  const holdsValues = (cells: string[]): boolean =>
    isSubstantial(cells) && cells.length >= width && fields.some((field) => isValue(cells[field]));

  const firstValues = rows.findIndex(holdsValues);
  const firstSubstantial = Math.max(0, rows.findIndex(isSubstantial));
  if (firstValues < 0) return firstSubstantial;
  if (firstValues === firstSubstantial) {
    // Either the names are numbers, or the header above is sparse or short. A title fills one cell, or a few.
    const above = rows[firstValues - 1] ?? [];
    const isAdjacent = lines[firstValues - 1] === lines[firstValues] - 1;
    const isFull = fields.every((field) => isValueOrMissing(rows[firstValues][field]));
    return isAdjacent && isFull && filled(above.slice(1)) > 0 ? firstValues - 1 : firstValues;
  }
  let best = firstSubstantial;
  for (let row = best + 1; row < firstValues; row++) {
    // A header whose only blank is above the row names counts as full.
    const isIndexed = rows[best].length > 1 && filled(rows[best].slice(1)) >= width - 1;
    const gain = filled(rows[row]) - (isIndexed ? width : filled(rows[best]));
    const isNames = fields.every((field) => !isValueOrMissing(rows[row][field] ?? ''));
    const isSetApart = lines[row] - lines[row - 1] > lines[row + 1] - lines[row];
    if (isNames && (gain > 0 || (gain === 0 && isSetApart))) best = row;
  }
  return best;
}

/** Whether the supposed names are a row of data. Rising whole numbers (0, 1, 2, or years) are names. */
export function lacksHeader(header: string[], body: string[][]): boolean {
  const fields = valueFields(body.slice(0, 20), header.length).filter((field) => !isMissingValue(header[field], []));
  if (fields.length === 0 || !fields.every((field) => isValue(header[field]))) return false;
  const recurs = (name: string, field: number): boolean =>
    name !== '' && !fields.includes(field) && body.some((cells) => cells[field] === name);
  const names = fields.map((field) => header[field]);
  const rises = names.every((name, place) => /^\d+$/.test(name) && (place === 0 || +name > +names[place - 1]));
  return header.some(recurs) || !(rises || names.every((name) => readDate(name)));
}
