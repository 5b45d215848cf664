import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import type { Notice } from '#shared/table-info';
import { noticeFor } from '#shared/wording/notices';
import type { FileContent } from '../formats/format';
import { bodyRows } from './body-rows';
import { findHeaderRow, lacksHeader } from './header-row';
import { hasRowNames } from './row-names';
import { cellsOfRows, firstRows, sliceRows, spreadRows, type TableRows } from './table-rows';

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

function refuseEmpty(file: string, hasHeader: boolean, headerRow = 1): never {
  if (headerRow === 1) refuse(hasHeader ? 'no-rows/header-only' : 'empty-file/table', {}, { file });
  return refuse(
    `${hasHeader ? 'no-rows' : 'empty-file'}/from-header-row`,
    { headerRow },
    { key: 'import.headerRow', file },
  );
}

function layoutNotices(
  { blankRows = 0, multilineRows = 0 }: FileContent,
  headerRow: number,
  titles: number,
  rowNames: boolean,
): Notice[] {
  return [
    titles > 0 && noticeFor('title-skipped', { headerRow }),
    blankRows > 0 && noticeFor('blank-rows', { count: blankRows }),
    multilineRows > 0 && noticeFor('multiline-cells', { count: multilineRows }),
    rowNames && noticeFor('row-names', {}),
  ].filter((notice) => notice !== false);
}

/** The layout of a format that marks its names itself. */
function statedLayout(content: FileContent, file: string): Layout {
  const { lines } = content.rows;
  const [header] = cellsOfRows(content.rows, [0]);
  if (lines.length === 1) refuseEmpty(file, header.some(Boolean));
  const rows = sliceRows(content.rows, 1, lines.length);
  return {
    rows,
    headerRow: lines[0],
    header,
    leastFields: header.length,
    sample: spreadRows(rows, SAMPLE_ROWS),
    notices: [...(content.notices ?? []), ...layoutNotices(content, lines[0], 0, false)],
  };
}

export function findLayout(content: FileContent, file: string, options: ImportOptions): Layout {
  if (content.isLaidOut) return statedLayout(content, file);
  const { lines } = content.rows;
  const chosen = options.headerRow;
  const head = firstRows(content.rows, HEAD_ROWS);
  const widest = Math.max(...head.map((cells) => cells.findLastIndex((cell) => cell !== '') + 1));
  if (widest > LIMITS.columns) refuse('too-many-columns', { count: widest });
  const place = chosen ? lines.findIndex((line) => line >= chosen) : findHeaderRow(head, lines);
  if (place < 0 || place + 1 >= lines.length) refuseEmpty(file, lines.length > 0, chosen);
  if (lines.length - place - 1 > LIMITS.rows) refuse('too-many-rows/table', {});

  const below = sliceRows(content.rows, place + 1, lines.length);
  const [names] = cellsOfRows(content.rows, [place]);
  const rowNames = hasRowNames(names, below, options);
  const header = (rowNames ? ['', ...names] : names).slice(0, LIMITS.columns);
  const { rows, notices } = options.keepAllRows ? { rows: below, notices: [] } : bodyRows(below, header);
  const sample = spreadRows(rows, SAMPLE_ROWS);
  if (!chosen && lacksHeader(header, sample))
    refuse('no-header', { options }, { key: 'import.headerRow', line: lines[place] });
  return {
    rows,
    headerRow: lines[place],
    header,
    leastFields: header.findLastIndex((name) => name !== '') + 1,
    sample,
    notices: [
      ...(content.notices ?? []),
      ...layoutNotices(content, lines[place], chosen ? chosen - 1 : place, rowNames),
      ...notices,
    ],
  };
}
