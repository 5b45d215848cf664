import { countOf, formatList } from '../format';
import type { Notice } from '../table-info';
import { listed } from './file-phrases';

interface Count {
  count: number;
}

function skipped(holds: string): (facts: { lines: number[] }) => string {
  return ({ lines }) =>
    lines.length > 1
      ? `Skipped lines ${formatList(lines.map(String), 10)}, which hold ${holds}.`
      : `Skipped line ${lines[0]}, which holds ${holds}.`;
}

/** Notices that give a line or a count of rows. */
const ABOUT_ROWS = {
  'title-skipped': ({ headerRow }: { headerRow: number }) =>
    `The column names are on line ${headerRow}; what stands above them was skipped.`,
  'blank-rows': ({ count }: Count) => `Skipped ${countOf(count, 'blank row')}.`,
  'multiline-cells': ({ count }: Count) => `A quoted cell spans lines in ${countOf(count, 'row')}.`,
  'hidden-rows': ({ count }: Count) => `Read ${countOf(count, 'row')} that the sheet hides or filters out.`,
  'trailing-separator': ({ count }: Count) =>
    `Ignored a separator too many or too few at the end of ${countOf(count, 'row')}.`,
  'units-row': skipped('units or dashes'),
  'description-row': skipped('descriptions of the columns'),
  'totals-row': skipped('totals or other summaries'),
  'note-row': skipped('notes'),
};

const ABOUT_LAYOUT = {
  'sheet-chosen': ({ sheet, isHidden, count }: Count & { sheet: string; isHidden: boolean }) =>
    `Read the ${isHidden ? 'hidden ' : ''}sheet "${sheet}", one of ${count} in the workbook.`,
  'row-names': (_: object) => 'Each row has one cell more than the header: the first was read as a row name.',
  'empty-columns': ({ count }: Count) => `Skipped ${countOf(count, 'column')} with no name and no values.`,
  'nested-columns': ({ names }: { names: string[] }) =>
    `Skipped ${listed(names)}, in which a cell holds a list, a record or the like, and not one value.`,
  'columns-renamed': ({ names }: { names: string[] }) =>
    `Columns with no name, or with another's, were named ${listed(names)}.`,
};

const ABOUT_TABLE = { ...ABOUT_ROWS, ...ABOUT_LAYOUT };

export function noticeFor<Code extends keyof typeof ABOUT_TABLE>(
  code: Code,
  facts: Parameters<(typeof ABOUT_TABLE)[Code]>[0],
): Notice {
  return { code, message: ABOUT_TABLE[code](facts as never) };
}

/** What a notice about columns may say besides their names. */
export interface RepairFacts {
  /** Spellings that were read as missing. */
  marks?: string[];
  wordValues?: [word: string, value: number][];
  cells?: number;
  asFractions?: boolean;
}

/** Each notice about columns, up to their names. */
const ABOUT_COLUMNS = {
  'missing-marks': ({ marks = [] }) => `Read ${listed(marks)} as missing`,
  'missing-labels': ({ marks = [] }) => `Read ${listed(marks)} as missing, and not as a level,`,
  'word-values': ({ wordValues = [] }) =>
    `As asked, read ${formatList(
      wordValues.map(([word, value]) => `"${word}" as ${value}`),
      10,
    )}`,
  'unreadable-as-missing': ({ cells = 0 }) => `As asked, read ${countOf(cells, 'unreadable cell')} as missing`,
  'decimal-comma': 'Read a comma as the decimal mark',
  percentages: ({ asFractions }) =>
    `Read percentages ${asFractions ? 'as fractions (12% is 0.12)' : 'as written (12% is 12)'}`,
  'formatted-numbers': 'Read numbers with thousands separators, currencies, units or unusual signs',
  'similar-levels': 'Kept apart levels that differ only by a last full stop or comma',
  'codes-as-text': 'Kept numbers with leading zeros or 16 digits as text',
  'decimal-codes': 'Read decimals as codes, in which a last zero counts,',
  'totals-kept': 'Read as data the rows that are labelled as totals, which a filter can leave out,',
  'levels-merged': 'Merged levels that differ only in letter case, spacing or form',
  'dates-day-first': 'Read dates day first',
  'dates-month-first': 'Read dates month first',
  'two-digit-years': 'Read two-digit years as 1930 to 2029',
  durations: 'Read durations and times of day as numbers of hours',
  'stored-percentages': 'Read percentages as the workbook stores them (12% is 0.12)',
  'shown-percentages': 'Read percentages as they are shown (12% is 12)',
  'merged-cells': 'Gave the value of a merged cell to all that it spans',
  'hidden-columns': 'Read the cells that the sheet hides',
  'formulas-not-calculated': 'Found formulas that were never calculated, and so have no values,',
} satisfies Record<string, string | ((facts: RepairFacts) => string)>;

export type RepairCode = keyof typeof ABOUT_COLUMNS;

export function columnsNotice(code: RepairCode, names: string[], facts: RepairFacts = {}): Notice {
  const words = ABOUT_COLUMNS[code];
  const opening = typeof words === 'string' ? words : words(facts);
  return { code, message: `${opening} in ${listed(names)}.`, ...(names.length === 1 && { column: names[0] }) };
}

/** Whether a notice may give a line or a count of rows. A code from another release is taken to. */
export function countsRows({ code }: Notice): boolean {
  return code === 'unreadable-as-missing' || !(code in ABOUT_LAYOUT || code in ABOUT_COLUMNS);
}
