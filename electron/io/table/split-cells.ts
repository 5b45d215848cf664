import Papa from 'papaparse';
import type { Records } from './records';
import { textBetween } from './segments';

/** One parser for each separator. V8 promotes every row of a fresh `Papa.parse` to the old heap, at thrice the time. */
const parsers = new Map<string, Papa.Parser>();

function split(text: string, count: number, delimiter: string): string[][] {
  const parser = parsers.get(delimiter) ?? new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  parsers.set(delimiter, parser);
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
  if (errors.length > 0 || data.length !== count) throw new Error('PapaParse and the index of records disagree.');
  return data;
}

/** The cells of a run of records. They keep their padding, and the last keeps the CR of a CRLF. */
export function cellsOfRun({ segments, starts, delimiter }: Records, first: number, end: number): string[][] {
  return split(textBetween(segments, starts[first], starts[end]), end - first, delimiter);
}

/** The trimmed cells of the chosen records. */
export function cellsOfRecords({ segments, starts, delimiter }: Records, rows: ArrayLike<number>): string[][] {
  const text = Array.from(rows, (row) => textBetween(segments, starts[row], starts[row + 1])).join('');
  return split(text, rows.length, delimiter).map((cells) => cells.map((cell) => cell.trim()));
}
