import { basename } from 'node:path';
import type { ImportOptions } from '#shared/analysis/import';
import { countOf } from '#shared/format';
import { foldName } from '#shared/names';
import { attempt, CANCELLED, refuse } from '#shared/problem';
import type { Dialect, Notice } from '#shared/table-info';
import type { Runtime } from '../../engine/runtime';
import { listed } from '../phrases';
import { lastChange } from '../read-file';
import { applyRemarks } from './cell-remarks';
import { BLANK, GIVEN } from './cells/kinds';
import { checkOverriddenNames, chosenTypes, type KnownColumn } from './chosen-types';
import { columnNames } from './column-names';
import { columnNotices, hasGroupedThousands } from './column-notices';
import { type FileContent, readFileContent } from './file-content';
import { gridRecords } from './grid-records';
import { isIdLike } from './id-like';
import { findLayout, type Layout } from './layout';
import type { LoadedTable, SourceColumn, TableSource } from './loaded-table';
import { questionAbout, unreadableKinds } from './questions';
import { type ReadColumn, readColumns } from './read-columns';
import type { Records } from './records';
import { refuseChanged } from './segments';
import { isGrid, type TableRows } from './table-rows';
import { countKinds } from './tally';
import { offerSheets } from './workbook/offer-sheets';

function shapeNotices(kept: ReadColumn[], header: string[], unevenRows: number): Notice[] {
  const dropped = header.length - kept.length;
  const renamed = kept.filter(({ column, field }) => foldName(column.name) !== foldName(header[field]));
  const names = listed(renamed.map(({ column }) => column.name));
  const notices: [count: number, code: string, message: string][] = [
    [dropped, 'empty-columns', `Skipped ${countOf(dropped, 'column')} with no name and no values.`],
    [
      unevenRows,
      'trailing-separator',
      `Ignored a separator too many or too few at the end of ${countOf(unevenRows, 'row')}.`,
    ],
    [renamed.length, 'columns-renamed', `Columns with no name, or with another's, were named ${names}.`],
  ];
  return notices.filter(([count]) => count > 0).map(([, code, message]) => ({ code, message }));
}

function needsRespelling(read: ReadColumn): boolean {
  const { column, tally } = read;
  if (column.type !== 'number') return tally.formulas > 0;
  return (
    hasGroupedThousands(read) ||
    tally.formulas + tally.dressed + countKinds(tally, [...unreadableKinds(read), GIVEN]) > 0
  );
}

/** A grid becomes text only if it is exported. */
function sourceOf(
  rows: TableRows,
  columns: SourceColumn[],
  verbatim: boolean,
  decimal: Dialect['decimal'],
): TableSource {
  let records: Records | undefined;
  return {
    get records(): Records {
      return (records ??= isGrid(rows) ? gridRecords(rows, columns, decimal) : rows);
    },
    columns,
    verbatim,
  };
}

async function layOut(
  { source, dialect }: FileContent,
  file: string,
  options: ImportOptions,
  runtime: Runtime,
): Promise<Layout> {
  const outcome = await attempt(() => findLayout(source, file, options, runtime));
  if (outcome.ok) return outcome.value;
  return refuse(outcome.problem === CANCELLED ? CANCELLED : offerSheets({ ...outcome.problem, file }, dialect));
}

/**
 * Reads a CSV or .xlsx file into typed columns. `like` gives the types that columns had in the table that a model was
 * fitted on, so that a few new rows are read as those were.
 */
export async function readTable(
  path: string,
  options: ImportOptions,
  runtime: Runtime,
  like?: KnownColumn[],
): Promise<LoadedTable> {
  const file = basename(path);
  const opened = await lastChange(path);
  const content = await readFileContent(path, options, runtime);
  const layout = await layOut(content, file, options, runtime);
  // From here on, checksums vouch that the rows are those that were hashed.
  if ((await lastChange(path)) !== opened) refuseChanged(path);
  const { rows, header, headerRow } = layout;
  const { lines } = rows;
  const names = columnNames(header);
  if (!like) checkOverriddenNames(names, options, file, content.dialect);

  const request = { file, layout, names, chosenTypes: chosenTypes(names, options, like ?? []), options };
  const { columns, readings, unevenRows } = await readColumns(request, runtime);
  const kept = columns.filter(({ field, tally }) => header[field] !== '' || tally.counts[BLANK] < lines.length);
  for (const read of kept) {
    const { column, field } = read;
    const question = questionAbout(read, { file, lines, options, readings });
    if (question) column.question = question;
    if (isIdLike(column, read === kept[0] && header[field] === '')) column.idLike = true;
  }
  const remarked = 'grid' in content.source ? applyRemarks(content.source.remarks, kept, lines, file) : [];
  const sourceColumns = kept.map(({ column, field }) => ({
    field,
    holdsNumbers: column.type === 'number' && column.question?.key !== 'import.decimal',
  }));
  const verbatim = kept.length === header.length && unevenRows === 0 && !kept.some(needsRespelling);
  const { decimal } = readings;

  return {
    table: { file, rows: lines.length, columns: kept.map(({ column }) => column), lines },
    sha256: content.sha256,
    dialect: { ...content.dialect, ...(!isGrid(rows) && { delimiter: rows.delimiter }), decimal, headerRow },
    notices: [
      ...layout.notices,
      ...shapeNotices(kept, header, unevenRows),
      ...remarked,
      ...columnNotices(kept, options),
    ],
    written: rows,
    source: sourceOf(rows, sourceColumns, verbatim, decimal),
  };
}
