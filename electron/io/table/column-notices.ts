import type { ImportOptions } from '#shared/analysis/import';
import { countOf } from '#shared/format';
import { foldName } from '#shared/names';
import type { Notice } from '#shared/table-info';
import { listed } from '../phrases';
import * as kinds from './cells/kinds';
import { isMissingLabel, userMarksOf } from './cells/missing';
import { isExcused, unreadableKinds } from './questions';
import type { ReadColumn } from './read-columns';
import { countKinds } from './tally';

interface Repair {
  code: string;
  among: 'number' | 'date' | 'values' | 'labels';
  applies(read: ReadColumn): boolean;
  /** The notice, up to the names of its columns. */
  says: string | ((found: ReadColumn[]) => string);
}

function holdsLabels({ column }: ReadColumn): boolean {
  return column.type === 'category' || column.type === 'text';
}

export function hasGroupedThousands({ tally, reading }: ReadColumn): boolean {
  return tally.counts[reading.decimal === '.' ? kinds.AMBIGUOUS_COMMA : kinds.AMBIGUOUS_POINT] > 0;
}

function missingRepairs(options: ImportOptions): Repair[] {
  const userMarks = userMarksOf(options);
  const marksOf = (read: ReadColumn): string[] =>
    read.tally.examples[kinds.MARK]
      .map(({ text }) => text)
      .filter((mark) => !holdsLabels(read) || isMissingLabel(mark, userMarks));
  const hasMarks = (read: ReadColumn): boolean => marksOf(read).length > 0;
  const marksIn = (found: ReadColumn[]): string => listed([...new Set(found.flatMap(marksOf))]);
  const unreadable = (read: ReadColumn): number => countKinds(read.tally, unreadableKinds(read));
  return [
    { code: 'missing-marks', among: 'values', applies: hasMarks, says: (found) => `Read ${marksIn(found)} as missing` },
    {
      code: 'missing-labels',
      among: 'labels',
      applies: hasMarks,
      says: (found) => `Read ${marksIn(found)} as missing, and not as a level,`,
    },
    {
      code: 'unreadable-as-missing',
      among: 'values',
      applies: (read) => isExcused(read.column.name, options) && unreadable(read) > 0,
      says: (found) =>
        `As asked, read ${countOf(
          found.map(unreadable).reduce((a, b) => a + b),
          'unreadable cell',
        )} as missing`,
    },
  ];
}

function numberRepairs(options: ImportOptions): Repair[] {
  const hasPercentages = ({ tally }: ReadColumn): boolean => tally.symbols.some(({ symbol }) => symbol === '%');
  return [
    {
      code: 'decimal-comma',
      among: 'number',
      applies: ({ reading, tally }) =>
        reading.decimal === ',' && countKinds(tally, [kinds.COMMA, kinds.AMBIGUOUS_COMMA]) > 0,
      says: 'Read a comma as the decimal mark',
    },
    {
      code: 'percentages',
      among: 'number',
      applies: hasPercentages,
      says: `Read percentages ${options.percentAsFraction ? 'as fractions (12% is 0.12)' : 'as written (12% is 12)'}`,
    },
    {
      code: 'formatted-numbers',
      among: 'number',
      applies: (read) => hasGroupedThousands(read) || (read.tally.dressed > 0 && !hasPercentages(read)),
      says: 'Read numbers with thousands separators, currencies, units or unusual signs',
    },
  ];
}

function hasNearTwins({ column }: ReadColumn): boolean {
  if (column.type !== 'category') return false;
  const unpunctuated = column.levels
    .filter((level) => /.[.,;]$/.test(level))
    .map((level) => foldName(level.slice(0, -1)));
  const others = new Set(unpunctuated);
  return others.size > 0 && column.levels.some((level) => others.has(foldName(level)));
}

const LABEL_AND_DATE_REPAIRS: Repair[] = [
  {
    code: 'similar-levels',
    among: 'labels',
    applies: hasNearTwins,
    says: 'Kept apart levels that differ only by a last full stop or comma',
  },
  {
    code: 'codes-as-text',
    among: 'labels',
    applies: ({ tally }) => tally.codes > 0,
    says: 'Kept numbers with leading zeros or 16 digits as text',
  },
  {
    code: 'levels-merged',
    among: 'labels',
    applies: ({ respelled }) => respelled > 0,
    says: 'Merged levels that differ only in letter case, spacing or form',
  },
  ...['day-first', 'month-first'].map((order): Repair => ({
    code: `dates-${order}`,
    among: 'date',
    applies: ({ column, reading, tally }) =>
      !column.question && reading.dateOrder === order && tally.counts[kinds.AMBIGUOUS_DATE] > 0,
    says: `Read dates ${order.replace('-', ' ')}`,
  })),
  {
    code: 'two-digit-years',
    among: 'date',
    applies: ({ tally }) => tally.shortYears > 0,
    says: 'Read two-digit years as 1930 to 2029',
  },
];

/** One notice for each kind of repair, naming its columns. None quotes a person's value: they reach the report. */
export function columnNotices(columns: ReadColumn[], options: ImportOptions): Notice[] {
  return [...missingRepairs(options), ...numberRepairs(options), ...LABEL_AND_DATE_REPAIRS].flatMap(
    ({ code, among, applies, says }) => {
      const isAmong = (read: ReadColumn): boolean =>
        among === read.column.type || among === (holdsLabels(read) ? 'labels' : 'values');
      const found = columns.filter(isAmong).filter(applies);
      if (found.length === 0) return [];
      const names = found.map(({ column }) => column.name);
      const message = `${typeof says === 'string' ? says : says(found)} in ${listed(names)}.`;
      return { code, message, ...(names.length === 1 && { column: names[0] }) };
    },
  );
}
