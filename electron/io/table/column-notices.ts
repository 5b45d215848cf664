import type { ImportOptions } from '#shared/analysis/import';
import { countOf, formatList } from '#shared/format';
import { foldName } from '#shared/names';
import type { Notice } from '#shared/table-info';
import { listed } from '../phrases';
import * as kinds from './cells/kinds';
import { isMissingLabel, meaningOf, userMarksOf } from './cells/missing';
import { isTotalLabel } from './footer-rows';
import { isExcused, unreadableKinds } from './questions';
import type { ReadColumn } from './read-columns';
import { countKinds } from './tally';

interface Repair {
  code: string;
  among: 'number' | 'date' | 'values' | 'labels';
  applies(read: ReadColumn): boolean;
  /** The notice, up to the names of its columns. */
  says: string | ((found: ReadColumn[]) => string);
  /** The marks that `import.notMissing` could keep. */
  marks?: (found: ReadColumn[]) => string[];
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
  const distinctMarks = (found: ReadColumn[]): string[] => [...new Set(found.flatMap(marksOf))];
  const marksIn = (found: ReadColumn[]): string => listed(distinctMarks(found));
  const unreadable = (read: ReadColumn): number => countKinds(read.tally, unreadableKinds(read));
  return [
    { code: 'missing-marks', among: 'values', applies: hasMarks, says: (found) => `Read ${marksIn(found)} as missing` },
    {
      code: 'missing-labels',
      among: 'labels',
      applies: hasMarks,
      says: (found) => `Read ${marksIn(found)} as missing, and not as a level,`,
      marks: (found) => distinctMarks(found).filter((mark) => !meaningOf(mark, userMarks)),
    },
    {
      code: 'word-values',
      among: 'number',
      applies: ({ tally }) => tally.counts[kinds.GIVEN] > 0,
      says: (found) => {
        const words = found.flatMap(({ tally }) => tally.examples[kinds.GIVEN].map(({ text }) => text));
        const readings = [...new Set(words)].map((word) => `"${word}" as ${meaningOf(word, userMarks)}`);
        return `As asked, read ${formatList(readings, 10)}`;
      },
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
    applies: ({ tally }) => tally.codes + tally.longNumbers > 0,
    says: 'Kept numbers with leading zeros or 16 digits as text',
  },
  {
    code: 'decimal-codes',
    among: 'labels',
    applies: ({ holdsCodes = false }) => holdsCodes,
    says: 'Read decimals as codes, in which a last zero counts,',
  },
  {
    code: 'totals-kept',
    among: 'labels',
    applies: ({ column }) => column.type === 'category' && column.levels.some(isTotalLabel),
    says: 'Read as data the rows that are labelled as totals, which a filter can leave out,',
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

export function columnsNotice(code: string, says: string, found: ReadColumn[]): Notice {
  const names = found.map(({ column }) => column.name);
  return { code, message: `${says} in ${listed(names)}.`, ...(names.length === 1 && { column: names[0] }) };
}

/** One notice for each kind of repair, naming its columns. None quotes a person's value: they reach the report. */
export function columnNotices(columns: ReadColumn[], options: ImportOptions): Notice[] {
  return [...missingRepairs(options), ...numberRepairs(options), ...LABEL_AND_DATE_REPAIRS].flatMap(
    ({ code, among, applies, says, marks }) => {
      const isAmong = (read: ReadColumn): boolean =>
        among === read.column.type || among === (holdsLabels(read) ? 'labels' : 'values');
      const found = columns.filter(isAmong).filter(applies);
      if (found.length === 0) return [];
      const notice = columnsNotice(code, typeof says === 'string' ? says : says(found), found);
      return marks ? { ...notice, marks: marks(found) } : notice;
    },
  );
}
