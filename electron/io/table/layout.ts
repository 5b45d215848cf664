import type { ImportOptions } from '#shared/analysis/import';
import { countOf } from '#shared/format';
import { LIMITS } from '#shared/limits';
import { type Problem, refuse } from '#shared/problem';
import type { Notice } from '#shared/table-info';
import type { Runtime } from '../../engine/runtime';
import { bodyRows } from './body-rows';
import { checkDelimiter, chooseDelimiter } from './delimiter';
import type { FileContent } from './file-content';
import { findHeaderRow, lacksHeader } from './header-row';
import { indexRecords, type RecordIndex, tooManyRows } from './index-records';
import { hasRowNames } from './row-names';
import { cellsOfRows, firstRows, sliceRows, spreadRows, type TableRows } from './table-rows';
import { linesAt, type TextSource } from './text-source';
import { LF } from './utf8';

/** Where the table lies in its file. */
export interface Layout {
  rows: TableRows;
  headerRow: number;
  /** A cell for each field; blank where the file names none. */
  header: string[];
  /** The fields up to the last that has a name. Every row must have them. */
  leastFields: number;
  /** Trimmed rows from all through the table, to guess from. */
  sample: string[][];
  notices: Notice[];
}

const HEAD_ROWS = 200;
const SAMPLE_ROWS = 2000;

function fromLine(source: TextSource, line: number): TextSource {
  const room = Buffer.allocUnsafe(line > 1 ? Math.min(LIMITS.rowBytes, source.end + 1) : 0);
  let { start } = source;
  for (let passed = 1; passed < line;) {
    const lines = linesAt(source, start, room);
    if (lines.length === 0) break;
    let end = 0;
    for (; passed < line && end < lines.length; passed++) end = lines.indexOf(LF, end) + 1;
    start += end;
  }
  return { ...source, start };
}

/** The rows that are not blank, before any is known to be the header. */
type RowIndex = Omit<RecordIndex, 'records'> & { records: TableRows; notices?: Notice[] };

function indexFile(source: FileContent['source'], options: ImportOptions, runtime: Runtime): RowIndex {
  if ('grid' in source) return { ...source, records: source.grid, multiline: 0 };
  const top = linesAt(source, source.start, Buffer.alloc(LIMITS.columns + 100)).toString();
  const declared = /^"?sep=(.)"?[,;\t]*\r?\n/i.exec(top)?.[1];
  const firstLine = Math.max(options.headerRow ?? 1, declared ? 2 : 1);
  const rest = fromLine(source, firstLine);
  const delimiter = checkDelimiter(options.delimiter ?? declared ?? chooseDelimiter(rest, runtime));
  return indexRecords({ source: rest, delimiter, firstLine }, runtime);
}

function nothingToRead(file: string, hasHeader: boolean, headerRow: number | undefined): Problem {
  const message = hasHeader ? `${file} has column names but no rows below them.` : `${file} is empty.`;
  const code = hasHeader ? 'no-rows' : 'empty-file';
  if (!headerRow || headerRow === 1) return { code, message, remedy: 'Export the table again, with its rows.' };
  return {
    code,
    message: `${file} has no rows below line ${headerRow}, which was given as the header row.`,
    remedy: 'Give the line that holds the column names.',
    key: 'import.headerRow',
  };
}

function noHeader(line: number, options: ImportOptions): Problem {
  return {
    code: 'no-header',
    message: `Line ${line} holds values where the column names should be.`,
    remedy: `Add a first row that names the columns. If line ${line} does name them, set import.headerRow to ${line}.`,
    key: 'import.headerRow',
    line,
    fixes: [{ label: `Line ${line} holds the names`, settings: { import: { ...options, headerRow: line } } }],
  };
}

export function tooManyColumns(count: number): Problem {
  return {
    code: 'too-many-columns',
    message: `The table has ${countOf(count, 'column')}; the limit is ${countOf(LIMITS.columns, 'column')}.`,
    remedy: 'Save a copy with only the columns that the analysis needs.',
  };
}

function layoutNotices(index: RowIndex, headerRow: number, titles: number, rowNames: boolean): Notice[] {
  const notices: [applies: boolean, code: string, message: string][] = [
    [titles > 0, 'title-skipped', `The column names are on line ${headerRow}; what stands above them was skipped.`],
    [index.blankRows > 0, 'blank-rows', `Skipped ${countOf(index.blankRows, 'blank row')}.`],
    [index.multiline > 0, 'multiline-cells', `A quoted cell spans lines in ${countOf(index.multiline, 'row')}.`],
    [rowNames, 'row-names', 'Each row has one cell more than the header: the first was read as a row name.'],
  ];
  return notices.filter(([applies]) => applies).map(([, code, message]) => ({ code, message }));
}

export function findLayout(
  source: FileContent['source'],
  file: string,
  options: ImportOptions,
  runtime: Runtime,
): Layout {
  const index = indexFile(source, options, runtime);
  if (index.fault) refuse(index.fault);
  const { lines } = index.records;
  const chosen = options.headerRow;
  const head = firstRows(index.records, HEAD_ROWS);
  const widest = Math.max(...head.map((cells) => cells.findLastIndex((cell) => cell !== '') + 1));
  if (widest > LIMITS.columns) refuse(tooManyColumns(widest));
  const place = chosen ? lines.findIndex((line) => line >= chosen) : findHeaderRow(head, lines);
  if (place < 0 || place + 1 >= lines.length) refuse(nothingToRead(file, lines.length > 0, chosen));
  if (lines.length - place - 1 > LIMITS.rows) refuse(tooManyRows());

  const below = sliceRows(index.records, place + 1, lines.length);
  const [names] = cellsOfRows(index.records, [place]);
  const rowNames = hasRowNames(names, below, options);
  const header = (rowNames ? ['', ...names] : names).slice(0, LIMITS.columns);
  const { rows, notices } = options.keepAllRows ? { rows: below, notices: [] } : bodyRows(below, header);
  const sample = spreadRows(rows, SAMPLE_ROWS);
  if (!chosen && lacksHeader(header, sample)) refuse(noHeader(lines[place], options));
  return {
    rows,
    headerRow: lines[place],
    header,
    leastFields: header.findLastIndex((name) => name !== '') + 1,
    sample,
    notices: [
      ...(index.notices ?? []),
      ...layoutNotices(index, lines[place], chosen ? chosen - 1 : place, rowNames),
      ...notices,
    ],
  };
}
