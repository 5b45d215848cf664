import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import { countBelow } from '../stats/select';
import { sharedFloats, sharedInts } from '../stats/shared-arrays';
import { type CategoryColumn, type Column, type NumberColumn, placeOf, type Table, type TextColumn } from './table';

/** The column of that name, however it is spaced or cased. */
export function findColumn(table: Table, name: string): Column | undefined {
  const folded = foldName(name);
  return (
    table.columns.find((column) => column.name === name) ??
    table.columns.find((column) => foldName(column.name) === folded)
  );
}

/** A column that the analysis reads under `key`. It must exist, and have one reading only. */
export function useColumn(table: Table, name: string, key: string): Column {
  const column = findColumn(table, name);
  if (column) return column.question ? refuse({ file: table.file, ...column.question }) : column;
  const present = table.columns.map((other) => other.name);
  return refuse('missing-column', { present }, { key, file: table.file, column: name });
}

/** Where a cell was read from, for a problem to point at. */
export function placeOfCell(table: Table, row: number, column: string): { file: string; line: number; column: string } {
  return { ...placeOf(table, row, findColumn(table, column)), column };
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

function textAt({ bytes, offsets }: TextColumn, row: number): string {
  // A copy, because Chromium's decoder refuses shared memory.
  return utf8.decode(bytes.slice(offsets[row], offsets[row + 1]));
}

export function dateLabel(time: number): string {
  return new Date(time).toISOString().replace(/(T00:00:00)?\.000Z$/, '');
}

export function isMissing(column: Column, row: number): boolean {
  if (column.type === 'category') return column.codes[row] < 0;
  if (column.type === 'text') return column.offsets[row] === column.offsets[row + 1];
  return Number.isNaN(column.values[row]);
}

/** The rows in which the column has no value. A loop for each type, as this reads every cell of a table. */
export function missingRows(column: Column): number[] {
  const rows: number[] = [];
  if (column.type === 'category') {
    for (let row = column.codes.indexOf(-1); row >= 0; row = column.codes.indexOf(-1, row + 1)) rows.push(row);
  } else if (column.type === 'text') {
    for (let row = 0; row < column.offsets.length - 1; row++) if (isMissing(column, row)) rows.push(row);
  } else {
    const { values } = column;
    for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) rows.push(row);
  }
  return rows;
}

/** A cell as text; null when missing. */
export function labelAt(column: Column, row: number): string | null {
  if (isMissing(column, row)) return null;
  if (column.type === 'category') return column.levels[column.codes[row]];
  if (column.type === 'text') return textAt(column, row);
  return column.type === 'date' ? dateLabel(column.values[row]) : String(column.values[row]);
}

function refuseAsNumbers(table: Table, column: Column, key: string, first: number): never {
  let row = first;
  while (row < table.rows && (isMissing(column, row) || /^[-+\d.,\s]+$/.test(labelAt(column, row) ?? ''))) row++;
  if (row === table.rows || column.type === 'date') row = first;
  return refuse(
    'not-numbers',
    { value: labelAt(column, row) ?? '' },
    { key, ...placeOf(table, row, column), column: column.name },
  );
}

/** A used column that must hold numbers, or dates where those are allowed. One with no values at all will do. */
export function useNumbers(table: Table, name: string, key: string, allowDates = false): NumberColumn {
  const column = useColumn(table, name, key);
  if (column.type === 'number' || (column.type === 'date' && allowDates)) return column;
  const values = sharedFloats(table.rows).fill(NaN);
  for (let row = 0; row < table.rows; row++) {
    const label = labelAt(column, row);
    if (label === null) continue;
    // Whole numbers of 16 digits are read as text, in case they are ids.
    if (!/^-?(0|[1-9]\d{0,300})$/.test(label)) refuseAsNumbers(table, column, key, row);
    values[row] = Number(label);
  }
  return { name: column.name, type: 'number', values };
}

function numbersAsCategories({ name, type, values }: NumberColumn): CategoryColumn {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const distinct = sorted.filter((value, index) => index === 0 || value !== sorted[index - 1]);
  const codes = sharedInts(values.length);
  for (let row = 0; row < values.length; row++) {
    codes[row] = Number.isNaN(values[row]) ? -1 : countBelow(distinct, values[row]);
  }
  return { name, type: 'category', codes, levels: Array.from(distinct, type === 'date' ? dateLabel : String) };
}

function textAsCategories(column: TextColumn): CategoryColumn {
  const codes = sharedInts(column.offsets.length - 1);
  const levels: string[] = [];
  // Several maps, because one stops at 2²⁴ entries.
  const known = Array.from({ length: 16 }, () => new Map<string, number>());
  for (let row = 0; row < codes.length; row++) {
    const text = textAt(column, row);
    const folded = foldName(text);
    const shard = known[folded.charCodeAt(folded.length - 1) & 15];
    if (text && !shard.has(folded)) shard.set(folded, levels.push(text) - 1);
    codes[row] = shard.get(folded) ?? -1;
  }
  return { name: column.name, type: 'category', codes, levels };
}

/** Any column as levels: numbers and dates in ascending order, text in order of appearance. */
export function asCategories(column: Column): CategoryColumn {
  if (column.type === 'category') return column;
  return column.type === 'text' ? textAsCategories(column) : numbersAsCategories(column);
}

export function useCategories(table: Table, name: string, key: string): CategoryColumn {
  return asCategories(useColumn(table, name, key));
}
