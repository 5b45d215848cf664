import { parse } from 'node:path';
import { columnMeanings, type ImportOptions } from '#shared/analysis/import';
import type { KeyPair } from '#shared/analysis/join';
import { foldName } from '#shared/names';
import { type Problem, refuse } from '#shared/problem';
import type { JoinedSource } from '#shared/results/joins';
import type { Notice } from '#shared/table-info';
import { KEY_CASE_NOTICE, prefixedNotice } from '#shared/wording/joins';
import { asCategories, findColumn, labelAt, useColumn } from '../../engine/data/columns';
import { gatherColumn } from '../../engine/data/gather-column';
import { keysOf } from '../../engine/data/join-keys';
import { matchRows } from '../../engine/data/match-rows';
import { type Column, placeOf, type Table } from '../../engine/data/table';
import { type Rows, rowsWhere } from '../../engine/stats/rows';
import { isMissingLabel } from './cells/missing';
import type { LoadedTable } from './loaded-table';
import { writtenCells } from './written-cells';

export interface JoinRequest {
  /** Its place in the analysis's `join`. */
  index: number;
  on: KeyPair[];
  import?: ImportOptions;
  /** What the columns were called when a calibration was made. */
  names?: JoinedSource['columns'];
}

/** A problem with a joined file, pointed at that join's own settings. */
export function aboutJoin(index: number, { key, fixes, ...problem }: Problem): Problem {
  const isOfReading = key?.startsWith('import');
  return {
    ...problem,
    key: isOfReading ? `join.${index}.${key}` : `join.${index}`,
    fixes: fixes?.map((fix) => ({ ...fix, join: index })),
  };
}

/** Ids such as `17` and `A18` raise the question whether they are numbers. As keys, they are labels either way. */
function keyColumn(loaded: LoadedTable, name: string): Column {
  const { table } = loaded;
  const column = findColumn(table, name);
  if (column?.type !== 'number' || !column.question || column.question.key === 'import.decimal') {
    return useColumn(table, name, 'join');
  }
  const { codes, levels } = asCategories(column);
  const unread = rowsWhere(table.rows, (row) => codes[row] < 0);
  const place = table.columns.indexOf(column);
  writtenCells(loaded, unread).forEach((cells, i) => {
    if (!isMissingLabel(cells[place], [])) codes[unread[i]] = levels.push(cells[place]) - 1;
  });
  return { name: column.name, type: 'category', codes, levels };
}

function refuseRepeated(table: Table, keys: Column[], rows: Rows): never {
  const places = Array.from(rows, (row) => placeOf(table, row));
  const isOneFile = places.every(({ file }) => file === places[0].file);
  const facts = {
    keys: keys.map(({ name }) => name),
    values: keys.map((column) => labelAt(column, rows[0]) ?? ''),
    lines: places.map(({ file, line }) => (isOneFile ? String(line) : `${line} of ${file}`)),
  };
  return refuse('repeated-key', facts, isOneFile ? places[1] : { file: table.file });
}

/** A name that the table has already gets the joined file's stem before it. */
function newNames(
  left: Table,
  right: Table,
  added: Column[],
  earlier: JoinedSource['columns'] = [],
): JoinedSource['columns'] {
  const stem = parse(right.file.replace(/\.gz$/i, '')).name;
  const taken = new Set(left.columns.map(({ name }) => foldName(name)));
  const asBefore = new Map(earlier.map(([from, name]) => [foldName(from), name]));
  return added.map(({ name: from }) => {
    let name = asBefore.get(foldName(from)) ?? from;
    while (taken.has(foldName(name))) name = `${stem}.${name}`;
    taken.add(foldName(name));
    return [from, name];
  });
}

/** Enough to tell whether the two files write their keys in different letter case. */
const ROWS_COMPARED = 1000;

function caseNotices(left: Column[], right: Column[], partners: Int32Array): Notice[] {
  const differs = (a: string | null, b: string | null): boolean => a !== b && a?.toLowerCase() === b?.toLowerCase();
  const found = partners
    .subarray(0, ROWS_COMPARED)
    .some(
      (partner, row) => partner >= 0 && left.some((key, i) => differs(labelAt(key, row), labelAt(right[i], partner))),
    );
  return found ? [KEY_CASE_NOTICE] : [];
}

/** A left join: every row of `left` stays where it is, and gains the cells of its partner in `right`. */
export function joinTables(left: LoadedTable, right: LoadedTable, request: JoinRequest): LoadedTable {
  const { index, on } = request;
  const { table } = left;
  const { file, rows, columns } = right.table;
  if (on.length === 0) refuse('no-join-key', {}, { file });
  const [ownKeys, otherKeys] = [left, right].map((side, i) => on.map((pair) => keyColumn(side, pair[i])));
  const match = matchRows(keysOf(ownKeys, table.rows), keysOf(otherKeys, rows));
  if ('repeated' in match) refuseRepeated(right.table, otherKeys, match.repeated);

  const places = columns.flatMap((column, place) => (otherKeys.some(({ name }) => name === column.name) ? [] : place));
  const names = newNames(
    table,
    right.table,
    places.map((place) => columns[place]),
    request.names,
  );
  const origin = { table: { ...right.table, columns: [] }, rows: match.partners };
  const added = places.map((place, i): Column => {
    const { question } = columns[place];
    return {
      ...gatherColumn(columns[place], match.partners),
      name: names[i][1],
      origin,
      ...(question && { question: aboutJoin(index, { file, ...question }) }),
    };
  });
  const renamed = names.filter(([from, name]) => foldName(from) !== foldName(name)).map(([, name]) => name);
  const source = {
    file,
    sha256: right.sha256,
    ...(right.parts && { parts: right.parts.map(({ table, sha256 }) => ({ file: table.file, sha256 })) }),
    rows,
    notices: [
      ...right.notices,
      ...(renamed.length > 0 ? [prefixedNotice(renamed)] : []),
      ...caseNotices(ownKeys, otherKeys, match.partners),
    ],
    on,
    columns: names,
    import: columnMeanings(request.import),
    unmatched: match.unmatched.rows,
  };
  return {
    ...left,
    table: { ...table, columns: [...table.columns, ...added] },
    joined: [...(left.joined ?? []), { ...match, right, places, source }],
  };
}
