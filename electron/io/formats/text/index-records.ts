import { LIMITS } from '#shared/limits';
import { type Problem, problemFor } from '#shared/problem';
import { type Runtime, stopIfCancelled } from '../../../engine/runtime';
import { sharedInts } from '../../../engine/stats/shared-arrays';
import type { Records } from '../../table/records';
import { LF, QUOTE } from '../../table/utf8';
import { isBlank, lineEndsWithin, quotedRecordEnd, STRAY, UNCLOSED } from './record-bounds';
import { linesAt, type TextSource } from './text-source';

export interface RecordIndex {
  records: Records;
  blankRows: number;
  /** Records that a quoted cell carries over a line end. */
  multilineRows: number;
  /** Why the index stops short of the end. */
  fault?: Problem;
}

export interface IndexRequest {
  source: TextSource;
  delimiter: string;
  firstLine: number;
}

interface Indexing extends RecordIndex {
  count: number;
  line: number;
}

const WINDOW_BYTES = 1 << 18;

/** Indexes the window's whole records, squeezing out blank ones, and returns how many of its bytes they took. */
function indexWindow(bytes: Buffer, index: Indexing): number {
  const { starts, lines, delimiter } = index.records;
  const separator = delimiter.charCodeAt(0);
  const origin = starts[index.count];
  let quote = bytes.indexOf(QUOTE);
  let start = 0;
  while (start < bytes.length) {
    const lineEnd = bytes.indexOf(LF, start);
    const hasQuote = quote >= 0 && quote < lineEnd;
    const end = hasQuote ? quotedRecordEnd(bytes, start, separator) : lineEnd;
    if (end === STRAY) index.fault = problemFor('unclosed-quote', {}, { line: index.line });
    else if (Math.max(index.count, index.blankRows) === lines.length)
      index.fault = problemFor('too-many-rows/table', {});
    if (end === UNCLOSED || index.fault) break;
    const breaks = lineEndsWithin(bytes, lineEnd, end);
    if (isBlank(bytes, start, end, separator)) index.blankRows++;
    else {
      const row = index.count++;
      if (starts[row] - origin < start) bytes.copyWithin(starts[row] - origin, start, end + 1);
      starts[row + 1] = starts[row] + end + 1 - start;
      lines[row] = index.line;
    }
    if (breaks > 0) index.multilineRows++;
    if (hasQuote) quote = bytes.indexOf(QUOTE, end);
    index.line += 1 + breaks;
    start = end + 1;
  }
  return start;
}

/** Finds where records begin, so that any run of them can be split on any thread, or copied to an export. */
export function indexRecords({ source, delimiter, firstLine }: IndexRequest, runtime: Runtime): RecordIndex {
  const size = Math.max(0, source.end - source.start);
  // Room for titles and a header too. Pages that are never written take no memory.
  const most = Math.min(size + 1, LIMITS.rows + 10_000);
  const records: Records = { segments: [], delimiter, starts: sharedInts(most + 1), lines: sharedInts(most) };
  const index: Indexing = { records, blankRows: 0, multilineRows: 0, count: 0, line: firstLine };
  let buffer = Buffer.allocUnsafe(Math.min(size + 1, WINDOW_BYTES));
  for (let position = source.start; position < source.end && !index.fault;) {
    stopIfCancelled(runtime);
    const window = linesAt(source, position, buffer);
    const start = records.starts[index.count];
    const taken = indexWindow(window, index);
    const end = records.starts[index.count];
    if (end > start)
      records.segments.push({ start, end, stored: source.keep(window.subarray(0, end - start), position) });
    position += taken;
    if (taken > 0 || index.fault) continue;
    // No whole record fitted in the window: widen it, unless it is at the limit or the file ends.
    const couldFit = buffer.length <= LIMITS.rowBytes && position + buffer.length <= source.end;
    if (couldFit) buffer = Buffer.allocUnsafe(Math.min(2 * buffer.length, LIMITS.rowBytes + 1));
    else index.fault = problemFor(window.length > 0 ? 'unclosed-quote' : 'row-too-large', {}, { line: index.line });
  }
  const { count, blankRows, multilineRows, fault } = index;
  const [starts, lines] = [records.starts.subarray(0, count + 1), records.lines.subarray(0, count)];
  return { records: { ...records, starts, lines }, blankRows, multilineRows, fault };
}
