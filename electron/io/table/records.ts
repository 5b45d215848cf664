import { countOf } from '#shared/format';
import { LIMITS } from '#shared/limits';
import { type Problem } from '#shared/problem';
import { sharedInts } from '../../engine/maths/shared-arrays';
import { type Runtime, stopIfCancelled } from '../../engine/runtime';
import { describeBytes } from '../phrases';
import { CR, LF, QUOTE } from './utf8';

/** Record i is the UTF-8 from `starts[i]` to `starts[i + 1]`, line end included, and begins on line `lines[i]`. */
export interface Records {
  bytes: Uint8Array;
  delimiter: string;
  starts: Int32Array;
  lines: Int32Array;
}

export interface RecordIndex {
  records: Records;
  blankRows: number;
  /** Records that a quoted cell carries over a line end. */
  multiline: number;
  /** Why the index stops short of the end. */
  fault?: Problem;
}

export interface IndexRequest {
  bytes: Buffer;
  delimiter: string;
  firstLine: number;
  /** A sheet's rows are numbered one by one, whatever line breaks their cells hold. */
  isSheet?: boolean;
}

const UNCLOSED = -1;
const STRAY = -2;

function isPadding(byte: number, separator: number): boolean {
  return (byte === 32 || byte === 9 || byte === CR) && byte !== separator;
}

/** The place of the separator or line end that follows the cell whose opening quote is at `quote`. */
function quotedCellEnd(bytes: Buffer, quote: number, separator: number): number {
  for (let at = quote + 1; at < bytes.length; at++) {
    if (bytes[at] !== QUOTE || bytes[++at] === QUOTE) continue;
    while (isPadding(bytes[at], separator)) at++;
    return bytes[at] === separator || bytes[at] === LF ? at : STRAY;
  }
  return UNCLOSED;
}

/** The place of the line end that closes a record with quotes in it. */
function quotedRecordEnd(bytes: Buffer, start: number, separator: number): number {
  for (let at = start; ; at++) {
    const cell = at;
    while (isPadding(bytes[at], separator)) at++;
    if (bytes[at] === QUOTE) {
      // PapaParse sees a quote only at the very start of a cell, so `, "a"` becomes `," a"`.
      bytes[at] = 32;
      bytes[cell] = QUOTE;
      at = quotedCellEnd(bytes, at, separator);
      if (at < 0) return at;
    }
    while (bytes[at] !== separator && bytes[at] !== LF) at++;
    if (bytes[at] === LF) return at;
  }
}

function isBlank(bytes: Buffer, start: number, end: number, separator: number): boolean {
  for (let at = start, quotes = 0; at < end; at++) {
    if (bytes[at] === separator && quotes !== 1) quotes = 0;
    else if (bytes[at] === QUOTE ? ++quotes > 2 : !isPadding(bytes[at], separator)) return false;
  }
  return true;
}

function lineEndsWithin(bytes: Buffer, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (bytes[at] === LF) count++;
  return count;
}

function quoteFault(end: number, line: number): Problem {
  const fate = end === UNCLOSED ? 'is never closed' : 'is not closed at the end of its cell';
  return {
    code: 'unclosed-quote',
    message: `A quotation mark opened in the row on line ${line} ${fate}.`,
    remedy: 'Close it or remove it. Inside a quoted cell, write a quotation mark twice ("").',
    line,
  };
}

function longRowFault(line: number): Problem {
  return {
    code: 'row-too-large',
    message: `Line ${line} is too long: the limits are ${describeBytes(LIMITS.rowBytes)} in a row, ${describeBytes(LIMITS.cellBytes)} in a cell and ${countOf(LIMITS.columns, 'column')}.`,
    remedy: 'Check that the file is a table with a line for each row, and shorten or remove its longest cells.',
    line,
  };
}

export function tooManyRows(): Problem {
  return {
    code: 'too-many-rows',
    message: `The table has more than ${countOf(LIMITS.rows, 'row')}, which is the limit.`,
    remedy: 'Save a copy that holds a random sample of the rows.',
  };
}

/**
 * Finds where records begin, so that any run of them can be split on any thread, or copied to an export.
 * Blank rows are squeezed out of `bytes`, which must end with a line end.
 */
export function indexRecords(request: IndexRequest, runtime: Runtime): RecordIndex {
  const { bytes, delimiter, isSheet } = request;
  const separator = delimiter.charCodeAt(0);
  // Room for titles and a header too. Pages that are never written take no memory.
  const most = Math.min(bytes.length, LIMITS.rows + 10_000);
  const starts = sharedInts(most + 1);
  const lines = sharedInts(most);
  let count = 0;
  let blankRows = 0;
  let multiline = 0;
  let fault: Problem | undefined;
  let quote = bytes.indexOf(QUOTE);
  for (let start = 0, line = request.firstLine; start < bytes.length; line++) {
    if ((count + blankRows) % 65_536 === 0) stopIfCancelled(runtime);
    const lineEnd = bytes.indexOf(LF, start);
    const hasQuote = quote >= 0 && quote < lineEnd;
    const end = hasQuote ? quotedRecordEnd(bytes, start, separator) : lineEnd;
    if (end < 0) fault = quoteFault(end, line);
    else if (end - start > LIMITS.rowBytes) fault = longRowFault(line);
    else if (count === most || blankRows > most) fault = tooManyRows();
    if (fault) break;
    const breaks = isSheet ? 0 : lineEndsWithin(bytes, lineEnd, end);
    if (isBlank(bytes, start, end, separator)) blankRows++;
    else {
      if (starts[count] < start) bytes.copyWithin(starts[count], start, end + 1);
      starts[count + 1] = starts[count] + end + 1 - start;
      lines[count++] = line;
    }
    if (breaks > 0) multiline++;
    if (hasQuote) quote = bytes.indexOf(QUOTE, end);
    line += breaks;
    start = end + 1;
  }
  const records = { bytes, delimiter, starts: starts.subarray(0, count + 1), lines: lines.subarray(0, count) };
  return { records, blankRows, multiline, fault };
}

export function sliceRecords(records: Records, first: number, end: number): Records {
  return { ...records, starts: records.starts.subarray(first, end + 1), lines: records.lines.subarray(first, end) };
}

/** Cuts the records into runs that each hold at least `size` bytes and `least` records, but for the last. */
export function runsOfRecords({ starts, lines }: Records, size: number, least: number): [number, number][] {
  const runs: [number, number][] = [];
  for (let first = 0, end; first < lines.length; first = end) {
    end = Math.min(first + least, lines.length);
    while (end < lines.length && starts[end] - starts[first] < size) end++;
    runs.push([first, end]);
  }
  return runs;
}
