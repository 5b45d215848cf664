import { basename } from 'node:path';
import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import { attempt, CANCELLED, refuse } from '#shared/problem';
import type { Notice } from '#shared/table-info';
import { noticeFor } from '#shared/wording/notices';
import { offerSheets, type SheetNames } from '#shared/wording/problems/tables';
import type { Runtime } from '../../engine/runtime';
import { readFileContent } from '../formats/formats';
import { lastChange } from '../read-file';
import { applyRemarks } from './cell-remarks';
import { BLANK, GIVEN } from './cells/kinds';
import { checkOverriddenNames, chosenTypes, type KnownColumn } from './chosen-types';
import { columnNames } from './column-names';
import { columnNotices, hasGroupedThousands } from './column-notices';
import { isIdLike } from './id-like';
import { findLayout } from './layout';
import type { LoadedTable } from './loaded-table';
import { questionAbout, unreadableKinds } from './questions';
import { type ReadColumn, readColumns } from './read-columns';
import { refuseChanged } from './segments';
import { tableSource } from './table-source';
import { countKinds } from './tally';

function shapeNotices(kept: ReadColumn[], header: string[], unevenRows: number): Notice[] {
  const dropped = header.length - kept.length;
  const renamed = kept.filter(({ column, field }) => foldName(column.name) !== foldName(header[field]));
  return [
    dropped > 0 && noticeFor('empty-columns', { count: dropped }),
    unevenRows > 0 && noticeFor('trailing-separator', { count: unevenRows }),
    renamed.length > 0 && noticeFor('columns-renamed', { names: renamed.map(({ column }) => column.name) }),
  ].filter((notice) => notice !== false);
}

function needsRespelling(read: ReadColumn): boolean {
  const { column, tally } = read;
  if (column.type !== 'number') return tally.formulas > 0;
  return (
    hasGroupedThousands(read) ||
    tally.formulas + tally.formatted + countKinds(tally, [...unreadableKinds(read), GIVEN]) > 0
  );
}

/** Refusals from `work` name the file and, in a workbook, the other sheets. */
async function inFile<T>(file: string, sheets: SheetNames, work: () => T | Promise<T>): Promise<T> {
  const outcome = await attempt(work);
  if (outcome.ok) return outcome.value;
  return refuse(outcome.problem === CANCELLED ? CANCELLED : offerSheets({ file, ...outcome.problem }, sheets));
}

/**
 * Reads a table file into typed columns. `like` gives the types that columns had in the table that a model was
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
  const content = await inFile(file, {}, () => readFileContent(path, options, runtime));
  const layout = await inFile(file, content.dialect, () => findLayout(content, file, options));
  // The file must not have changed between hashing and indexing. Later reads are checked by their checksums.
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
    const question = questionAbout(read, { file, lines, options, readings, like });
    if (question) column.question = question;
    if (isIdLike(column, read === kept[0] && header[field] === '')) column.idLike = true;
  }
  const remarked = content.remarks ? applyRemarks(content.remarks, kept, lines, file) : [];
  const sourceColumns = kept.map(({ column, field }) => ({
    field,
    holdsNumbers: column.type === 'number' && column.question?.key !== 'import.decimal',
  }));
  const verbatim = kept.length === header.length && unevenRows === 0 && !kept.some(needsRespelling);
  const { decimal } = readings;

  return {
    table: { file, rows: lines.length, columns: kept.map(({ column }) => column), lines },
    sha256: content.sha256,
    dialect: { ...content.dialect, decimal, headerRow },
    notices: [
      ...layout.notices,
      ...shapeNotices(kept, header, unevenRows),
      ...remarked,
      ...columnNotices(kept, options),
    ],
    written: rows,
    source: tableSource(rows, sourceColumns, verbatim, decimal),
  };
}
