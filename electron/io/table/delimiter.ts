import { refuse } from '#shared/problem';
import type { Runtime } from '../../engine/runtime';
import { readNumber } from './cells/number';
import { indexRecords, type RecordIndex } from './index-records';
import { firstRows } from './table-rows';
import { heldText, linesAt, type TextSource } from './text-source';
import { LF, QUOTE } from './utf8';

/** On a tie the comma loses: it also turns up in names and numbers, which the others seldom do. */
const CANDIDATES = ['\t', ';', '|', ','];
const HEAD_BYTES = 500_000;
const HEAD_ROWS = 200;
const ENOUGH_ROWS = 20;

/** The commonest of the counts; the largest, on a tie. */
export function commonest(counts: number[]): number {
  const votes = new Map<number, number>();
  for (const count of counts) votes.set(count, (votes.get(count) ?? 0) + 1);
  return [...votes].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** The first lines; the start of the first, if even that is too long. */
function headOf(source: TextSource): Buffer {
  const room = Buffer.allocUnsafe(Math.min(HEAD_BYTES, Math.max(0, source.end - source.start) + 1));
  const lines = linesAt(source, source.start, room);
  let end = 0;
  for (let line = 0; line < HEAD_ROWS; line++) end = lines.indexOf(LF, end) + 1 || end;
  return room.subarray(0, end || room.length - 1);
}

function rowsUnder(delimiter: string, head: Buffer, runtime: Runtime): string[][] {
  const index = (bytes: Uint8Array): RecordIndex =>
    indexRecords({ source: heldText(Buffer.concat([bytes, Buffer.of(LF)])), delimiter, firstLine: 1 }, runtime);
  const quoted = index(head);
  // An early unclosed quote must not hand the choice to a separator under which it passes unseen.
  const { records } =
    quoted.fault && quoted.records.lines.length < ENOUGH_ROWS ? index(head.filter((byte) => byte !== QUOTE)) : quoted;
  return firstRows(records, HEAD_ROWS);
}

/** A row one cell off may end with a separator, or be R's header. */
function worth(cells: string[], usualWidth: number): number {
  const excess = cells.length - usualWidth;
  if (excess === 0 || (excess === 1 && cells.at(-1) === '')) return 1;
  return Math.abs(excess) === 1 ? 0.5 : 0.1;
}

/** The share of rows that agree, in succession, on two cells or more. A wrong separator fails on the header. */
function agreement(rows: string[][]): number {
  const usualWidth = commonest(rows.map((cells) => cells.length).filter((width) => width > 1));
  let [run, best] = [0, 0];
  for (const cells of rows) {
    run = cells.length > 1 ? run + worth(cells, usualWidth) : 0;
    best = Math.max(best, run);
  }
  return best && best / rows.length;
}

/** One name above lines such as `1,5`: numbers with a decimal comma, and no second column. */
function isOneNumberColumn(lines: string[][]): boolean {
  const [header, ...body] = lines.map((cells) => cells.join(';'));
  const numbers = body.filter((line) => readNumber(line)).length;
  return header !== undefined && !/[,;|\t]/.test(header) && numbers > 0.9 * body.length;
}

/** As R's `write.table` and many instruments write. */
function isSpaceSeparated([header = [], ...body]: string[][]): boolean {
  const width = body[0]?.length;
  const isEven = body.every((cells) => cells.length === width) && [0, 1].includes(width - header.length);
  return isEven && header.length > 1 && body.some((cells) => cells.some((cell) => readNumber(cell)));
}

/** The separator that gives the most consistent rows; for a single column, one that the rows lack. */
export function chooseDelimiter(source: TextSource, runtime: Runtime): string {
  const head = headOf(source);
  const readings = CANDIDATES.map((delimiter) => rowsUnder(delimiter, head, runtime));
  const scores = readings.map(agreement);
  const best = scores.indexOf(Math.max(...scores));
  if (scores[best] < 0.5 && isSpaceSeparated(rowsUnder(' ', head, runtime))) return ' ';
  if (scores[best] === 0) return ',';
  return isOneNumberColumn(readings[CANDIDATES.indexOf(';')]) ? ';' : CANDIDATES[best];
}

export function checkDelimiter(delimiter: string): string {
  if (/^[\t -~]$/.test(delimiter) && !/["\da-z]/i.test(delimiter)) return delimiter;
  return refuse({
    code: 'bad-delimiter',
    message: `${JSON.stringify(delimiter)} can't separate cells.`,
    remedy: 'Use a comma, a semicolon, a tab, a pipe, a space, or another ASCII punctuation mark.',
    key: 'import.delimiter',
  });
}
