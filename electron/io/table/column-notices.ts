import type { ImportOptions } from '#shared/analysis/import';
import type { Notice } from '#shared/table-info';
import { counted } from '../sizes';
import * as kinds from './cells/kinds';
import { isMissingLabel, userMarksOf } from './cells/missing';
import { isExcused, unreadableKinds } from './questions';
import type { ReadColumn } from './read-columns';
import { countOf } from './tally';

const NAMED = 5;

export function listed(names: string[]): string {
  const shown = names.slice(0, NAMED).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > NAMED ? ` and ${names.length - NAMED} more` : '');
}

function holdsLabels({ column }: ReadColumn): boolean {
  return column.type === 'category' || column.type === 'text';
}

function missingMarks(read: ReadColumn, userMarks: string[]): string[] {
  const marks = read.tally.examples[kinds.MARK].map(({ text }) => text);
  return holdsLabels(read) ? marks.filter((mark) => isMissingLabel(mark, userMarks)) : marks;
}

function excusedCells(read: ReadColumn, options: ImportOptions): number {
  if (holdsLabels(read) || !isExcused(read.column.name, options)) return 0;
  return countOf(read.tally, unreadableKinds(read));
}

export function hasGroupedThousands({ column, tally, reading }: ReadColumn): boolean {
  const grouped = reading.decimal === '.' ? kinds.AMBIGUOUS_COMMA : kinds.AMBIGUOUS_POINT;
  return column.type === 'number' && tally.counts[grouped] > 0;
}

/** One notice for each kind of repair, naming its columns. None quotes a person's value: they reach the report. */
export function columnNotices(columns: ReadColumn[], options: ImportOptions): Notice[] {
  const notices: Notice[] = [];
  const note = (
    code: string,
    applies: (read: ReadColumn) => boolean,
    say: (names: string, found: ReadColumn[]) => string,
  ): void => {
    const found = columns.filter(applies);
    const names = found.map(({ column }) => column.name);
    if (found.length > 0)
      notices.push({ code, message: say(listed(names), found), ...(found.length === 1 && { column: names[0] }) });
  };
  const userMarks = userMarksOf(options);
  const marksIn = (found: ReadColumn[]): string =>
    listed([...new Set(found.flatMap((read) => missingMarks(read, userMarks)))]);
  const isNumber = ({ column }: ReadColumn): boolean => column.type === 'number';

  note(
    'missing-marks',
    (read) => !holdsLabels(read) && missingMarks(read, userMarks).length > 0,
    (names, found) => `Read ${marksIn(found)} as missing in ${names}.`,
  );
  note(
    'missing-labels',
    (read) => holdsLabels(read) && missingMarks(read, userMarks).length > 0,
    (names, found) => `Read ${marksIn(found)} as missing, and not as a level, in ${names}.`,
  );
  note(
    'unreadable-as-missing',
    (read) => excusedCells(read, options) > 0,
    (names, found) => {
      const cells = found.reduce((sum, read) => sum + excusedCells(read, options), 0);
      return `As asked, read ${counted(cells, 'unreadable cell')} as missing in ${names}.`;
    },
  );
  note(
    'decimal-comma',
    (read) =>
      isNumber(read) && read.reading.decimal === ',' && countOf(read.tally, [kinds.COMMA, kinds.AMBIGUOUS_COMMA]) > 0,
    (names) => `Read a comma as the decimal mark in ${names}.`,
  );
  note(
    'percentages',
    (read) => isNumber(read) && read.tally.percentages > 0,
    (names) =>
      `Read percentages ${options.percentAsFraction ? 'as fractions (12% is 0.12)' : 'as written (12% is 12)'} in ${names}.`,
  );
  note(
    'formatted-numbers',
    (read) => hasGroupedThousands(read) || (isNumber(read) && read.tally.dressed > read.tally.percentages),
    (names) => `Read numbers with thousands separators, currency signs, brackets or a typeset minus in ${names}.`,
  );
  note(
    'codes-as-text',
    (read) => holdsLabels(read) && read.tally.codes > 0,
    (names) => `Kept ${names} as text, since numbers would lose leading zeros or digits.`,
  );
  note(
    'levels-merged',
    (read) => read.respelled > 0,
    (names) => `Merged levels that differ only in letter case, spacing or form in ${names}.`,
  );
  for (const order of ['day-first', 'month-first']) {
    note(
      'date-order',
      (read) =>
        read.column.type === 'date' &&
        !read.column.question &&
        read.reading.dateOrder === order &&
        read.tally.counts[kinds.AMBIGUOUS_DATE] > 0,
      (names) => `Read dates ${order.replace('-', ' ')} in ${names}.`,
    );
  }
  note(
    'two-digit-years',
    (read) => read.column.type === 'date' && read.tally.shortYears > 0,
    (names) => `Read two-digit years as 1930 to 2029 in ${names}.`,
  );
  return notices;
}
