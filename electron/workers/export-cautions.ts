import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { formatCount, formatList } from '#shared/format';
import { VIEWS } from '#shared/tasks/views';
import { EXCEL } from '../io/workbook/sheet';
import { identity } from '../io/write-files';

const TASK_FILES = Object.values(VIEWS).flatMap(({ files = {} }) => Object.entries(files));
const ROWS_HEADER = /^"?cp_row\b/;

/** How each result begins. A file of the same name that begins otherwise is the user's own. */
const BEGINNINGS: Record<string, RegExp> = {
  'test-rows.csv': ROWS_HEADER,
  'new-rows.csv': ROWS_HEADER,
  'groups.csv': /^"?group"?[,;]"?kind\b/,
  ...Object.fromEntries(
    TASK_FILES.map(([name, { header }]) => [name, new RegExp(`^"?${header[0]}"?[,;]"?${header[1]}`)]),
  ),
  'monitoring.csv': /^"?series"?[,;]"?period\b/,
  'summary.json': /"appVersion"/,
  'results.xlsx': /^PK/,
  'report.html': /^<!doctype html/i,
  'report.pdf': /^%PDF/,
};

/** A file that is there but can't be read, as when a spreadsheet has locked it, may well be a result. */
function looksLikeResult(folder: string, name: string): Promise<boolean> {
  return text(createReadStream(join(folder, name), { end: 200 })).then(
    (beginning) => BEGINNINGS[name].test(beginning),
    ({ code }: NodeJS.ErrnoException) => code !== 'ENOENT' && code !== 'EISDIR',
  );
}

/** Names the results in the folder that this export did not replace. `known` are the paths that it read or wrote. */
export async function olderFileCautions(folder: string, known: string[], hidesGroups: boolean): Promise<string[]> {
  const accountedFor = new Set(await Promise.all(known.map(identity)));
  const older: string[] = [];
  for (const name of Object.keys(BEGINNINGS)) {
    if (!accountedFor.has(await identity(join(folder, name))) && (await looksLikeResult(folder, name)))
      older.push(name);
  }
  if (older.length === 0) return [];
  const [are, they] = older.length === 1 ? ['is', 'It'] : ['are', 'They'];
  const risk = hidesGroups ? 'may show the small groups that this export hides' : 'may not match these results';
  return [`${formatList(older)} in that folder ${are} older, and not part of this export. ${they} ${risk}.`];
}

const PERSON_ROW_FILES = ['test-rows.csv', 'new-rows.csv', 'results.xlsx'];

/** For an export that hides small groups, which these files would give away. */
export function personRowCautions(written: string[]): string[] {
  const names = written.filter((name) => PERSON_ROW_FILES.includes(name));
  if (names.length === 0) return [];
  return [`Every person’s row is in ${formatList(names)}, with no group hidden. Don’t pass that on with the report.`];
}

export function excelCautions(name: string, rows: number): string[] {
  if (rows <= EXCEL.rows) return [];
  return [
    `${name} has ${formatCount(rows)} rows, and Excel opens only the first ${formatCount(EXCEL.rows)}. Saving it from Excel would lose the rest.`,
  ];
}
