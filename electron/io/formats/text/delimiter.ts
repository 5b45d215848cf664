import type { ImportOptions } from '#shared/analysis/import';
import { refuse } from '#shared/problem';
import type { Runtime } from '../../../engine/runtime';
import { readNumber } from '../../table/cells/number';
import { commonest } from '../../table/header-row';
import { firstRows } from '../../table/table-rows';
import { LF, QUOTE } from '../../table/utf8';
import { indexRecords, type IndexRequest, type RecordIndex } from './index-records';
import { heldText, linesAt, type TextSource } from './text-source';

/** On a tie the comma loses: it also turns up in names and numbers, which the others seldom do. */
const CANDIDATES = ['\t', ';', '|', ','];
const HEAD_BYTES = 500_000;
const HEAD_ROWS = 200;
const ENOUGH_ROWS = 20;

/** The first lines; the start of the first, if even that is too long. */
function headOf(source: TextSource): Buffer {
  const buffer = Buffer.allocUnsafe(Math.min(HEAD_BYTES, Math.max(0, source.end - source.start) + 1));
  const lines = linesAt(source, source.start, buffer);
  let end = 0;
  for (let line = 0; line < HEAD_ROWS; line++) end = lines.indexOf(LF, end) + 1 || end;
  return buffer.subarray(0, end || buffer.length - 1);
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

/** How well a row fits the usual width, up to 1. One cell off may be a trailing separator, or R's short header. */
function widthScore(cells: string[], usualWidth: number): number {
  const excess = cells.length - usualWidth;
  if (excess === 0 || (excess === 1 && cells.at(-1) === '')) return 1;
  return Math.abs(excess) === 1 ? 0.5 : 0.1;
}

/** The best run of rows with the same width, two cells or more, as a share of all. A wrong separator breaks the run. */
function agreement(rows: string[][]): number {
  const usualWidth = commonest(rows.map((cells) => cells.length).filter((width) => width > 1));
  let [run, best] = [0, 0];
  for (const cells of rows) {
    run = cells.length > 1 ? run + widthScore(cells, usualWidth) : 0;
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
  return refuse('bad-delimiter', { delimiter }, { key: 'import.delimiter' });
}

/** Under the wrong separator, a quoted cell seems not to end. Blames the separator if the guessed one reads further. */
export function refuseWrongDelimiter(
  request: IndexRequest,
  guessed: string,
  options: ImportOptions,
  runtime: Runtime,
): void {
  if (request.delimiter === guessed) return;
  // These trials store nothing, so the text stays as it was.
  const source: TextSource = { ...request.source, keep: (tidied) => tidied };
  const badQuoteLine = (delimiter: string): number => {
    const { fault } = indexRecords({ ...request, source, delimiter }, runtime);
    return (fault?.code === 'unclosed-quote' && fault.line) || Infinity;
  };
  const line = badQuoteLine(request.delimiter);
  if (line === Infinity || badQuoteLine(guessed) <= line) return;
  refuse('wrong-delimiter', { used: request.delimiter, guessed, options }, { key: 'import.delimiter', line });
}
