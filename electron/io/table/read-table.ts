import { basename } from 'node:path';
import type { ImportOptions } from '#shared/analysis/import';
import { countOf } from '#shared/format';
import { foldName } from '#shared/names';
import type { Notice } from '#shared/table-info';
import type { Runtime } from '../../engine/runtime';
import { listed } from '../phrases';
import { lastChange } from '../read-file';
import { BLANK } from './cells/kinds';
import { checkOverriddenNames, chosenTypes, type KnownColumn } from './chosen-types';
import { columnNames } from './column-names';
import { columnNotices, hasGroupedThousands } from './column-notices';
import { readFileText } from './file-text';
import { isIdLike } from './id-like';
import { findLayout } from './layout';
import type { LoadedTable } from './loaded-table';
import { questionAbout, unreadableKinds } from './questions';
import { type ReadColumn, readColumns } from './read-columns';
import { refuseChanged } from './segments';
import { countKinds } from './tally';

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
  return hasGroupedThousands(read) || tally.formulas + tally.dressed + countKinds(tally, unreadableKinds(read)) > 0;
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
  const text = await readFileText(path, options, runtime);
  const layout = findLayout(text, file, options, runtime);
  // From here on, checksums vouch that the rows are those that were hashed.
  if ((await lastChange(path)) !== opened) refuseChanged(path);
  const { records, header, headerRow } = layout;
  const { lines, delimiter } = records;
  const names = columnNames(header);
  if (!like) checkOverriddenNames(names, options, file);

  const settled = { ...options, decimal: text.dialect.decimal ?? options.decimal };
  const request = { file, layout, names, chosenTypes: chosenTypes(names, options, like ?? []), options: settled };
  const { columns, readings, unevenRows } = await readColumns(request, runtime);
  const kept = columns.filter(({ field, tally }) => header[field] !== '' || tally.counts[BLANK] < lines.length);
  for (const read of kept) {
    const { column, field } = read;
    const question = questionAbout(read, { file, lines, options, readings });
    if (question) column.question = question;
    if (isIdLike(column, read === kept[0] && header[field] === '')) column.idLike = true;
  }

  return {
    table: { file, rows: lines.length, columns: kept.map(({ column }) => column), lines },
    sha256: text.sha256,
    dialect: {
      ...text.dialect,
      ...(text.dialect.format === 'text' && { delimiter }),
      decimal: readings.decimal,
      headerRow,
    },
    notices: [...layout.notices, ...shapeNotices(kept, header, unevenRows), ...columnNotices(kept, options)],
    source: {
      records,
      columns: kept.map(({ column, field }) => ({
        field,
        holdsNumbers: column.type === 'number' && column.question?.key !== 'import.decimal',
      })),
      verbatim: kept.length === header.length && unevenRows === 0 && !kept.some(needsRespelling),
    },
  };
}
