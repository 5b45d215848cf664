import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import type { Notice } from '#shared/table-info';
import { columnsNotice, type RepairCode, type RepairFacts } from '#shared/wording/notices';
import * as kinds from './cells/kinds';
import { isMissingLabel, meaningOf, userMarksOf } from './cells/missing';
import { isTotalLabel } from './footer-rows';
import { treatsUnreadableAsMissing, unreadableKinds } from './questions';
import type { ReadColumn } from './read-columns';
import { countKinds } from './tally';

interface Repair {
  code: RepairCode;
  among: 'number' | 'date' | 'values' | 'labels';
  applies(read: ReadColumn): boolean;
  facts?: (found: ReadColumn[]) => RepairFacts;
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
  const markFacts = (found: ReadColumn[]): RepairFacts => ({ marks: distinctMarks(found) });
  const unreadable = (read: ReadColumn): number => countKinds(read.tally, unreadableKinds(read));
  return [
    { code: 'missing-marks', among: 'values', applies: hasMarks, facts: markFacts },
    {
      code: 'missing-labels',
      among: 'labels',
      applies: hasMarks,
      facts: markFacts,
      marks: (found) => distinctMarks(found).filter((mark) => !meaningOf(mark, userMarks)),
    },
    {
      code: 'word-values',
      among: 'number',
      applies: ({ tally }) => tally.counts[kinds.GIVEN] > 0,
      facts: (found) => {
        const words = found.flatMap(({ tally }) => tally.examples[kinds.GIVEN].map(({ text }) => text));
        return { wordValues: [...new Set(words)].map((word) => [word, Number(meaningOf(word, userMarks))]) };
      },
    },
    {
      code: 'unreadable-as-missing',
      among: 'values',
      applies: (read) => treatsUnreadableAsMissing(read.column.name, options) && unreadable(read) > 0,
      facts: (found) => ({ cells: found.map(unreadable).reduce((a, b) => a + b) }),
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
    },
    {
      code: 'percentages',
      among: 'number',
      applies: hasPercentages,
      facts: () => ({ asFractions: options.percentAsFraction }),
    },
    {
      code: 'formatted-numbers',
      among: 'number',
      applies: (read) => hasGroupedThousands(read) || (read.tally.formatted > 0 && !hasPercentages(read)),
    },
  ];
}

function hasNearDuplicateLevels({ column }: ReadColumn): boolean {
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
    applies: hasNearDuplicateLevels,
  },
  {
    code: 'codes-as-text',
    among: 'labels',
    applies: ({ tally }) => tally.codes + tally.longNumbers > 0,
  },
  {
    code: 'decimal-codes',
    among: 'labels',
    applies: ({ holdsCodes = false }) => holdsCodes,
  },
  {
    code: 'totals-kept',
    among: 'labels',
    applies: ({ column }) => column.type === 'category' && column.levels.some(isTotalLabel),
  },
  {
    code: 'levels-merged',
    among: 'labels',
    applies: ({ respelled }) => respelled > 0,
  },
  ...(['day-first', 'month-first'] as const).map((order): Repair => ({
    code: `dates-${order}`,
    among: 'date',
    applies: ({ column, reading, tally }) =>
      !column.question && reading.dateOrder === order && tally.counts[kinds.AMBIGUOUS_DATE] > 0,
  })),
  {
    code: 'two-digit-years',
    among: 'date',
    applies: ({ tally }) => tally.shortYears > 0,
  },
];

/** One notice for each kind of repair, naming its columns. None quotes a person's value: they reach the report. */
export function columnNotices(columns: ReadColumn[], options: ImportOptions): Notice[] {
  return [...missingRepairs(options), ...numberRepairs(options), ...LABEL_AND_DATE_REPAIRS].flatMap(
    ({ code, among, applies, facts, marks }) => {
      const isAmong = (read: ReadColumn): boolean =>
        among === read.column.type || among === (holdsLabels(read) ? 'labels' : 'values');
      const found = columns.filter(isAmong).filter(applies);
      if (found.length === 0) return [];
      const notice = columnsNotice(
        code,
        found.map(({ column }) => column.name),
        facts?.(found),
      );
      return marks ? { ...notice, marks: marks(found) } : notice;
    },
  );
}
