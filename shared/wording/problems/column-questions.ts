import type { ImportOptions } from '../../analysis/import';
import { countOf } from '../../format';
import { foldName } from '../../names';
import type { At, Fix, ProblemCatalogue, ProblemWords } from '../words';
import { importFix, type WithOptions } from './tables';

type Column = At<'column'>;

/** The cells that a question is about, and how their column was read. */
export interface DoubtfulCells extends WithOptions {
  count: number;
  examples: { text: string; line: number }[];
  /** Different spellings among them that are neither numbers nor dates. */
  words: string[];
  decimal: '.' | ',';
  dateOrder: 'day-first' | 'month-first';
  /** It must have the type that it had in an earlier table, so categories are no way out. */
  keepsType: boolean;
}

const EXAMPLES_SHOWN = 4;

function finding(column: string, what: string, { examples, count }: DoubtfulCells): string {
  const shown = examples
    .slice(0, EXAMPLES_SHOWN)
    .map(({ text, line }) => `${JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)} on line ${line}`);
  return `Column "${column}" ${what}: ${shown.join(', ')}${count > shown.length ? ', and more' : ''}.`;
}

function asType(name: string, options: ImportOptions, type: 'category' | 'number'): Fix {
  const others = Object.entries(options.types ?? {}).filter(([other]) => foldName(other) !== foldName(name));
  // Schemas drop the key `__proto__`, and names match in any letter case.
  const key = name === '__proto__' ? name.toUpperCase() : name;
  const label = `Read "${name}" as ${type === 'number' ? 'numbers' : 'categories'}`;
  return importFix(label, options, { types: Object.fromEntries([...others, [key, type]]) });
}

function asCategories({ keepsType, options }: DoubtfulCells, column: string): Fix[] {
  return keepsType ? [] : [asType(column, options, 'category')];
}

function dateOrders(options: ImportOptions): Fix[] {
  return [
    importFix('Day first: 01/02 is 1 February', options, { dateOrder: 'day-first' }),
    importFix('Month first: 01/02 is 2 January', options, { dateOrder: 'month-first' }),
  ];
}

function wordsAmong(type: 'numbers' | 'dates'): (cells: DoubtfulCells, place: Column) => ProblemWords {
  return (cells, { column }) => ({
    message: finding(column, `holds ${type}, but has something else in ${countOf(cells.count, 'row')}`, cells),
    remedy:
      'Correct them in the file; or treat them as missing, by listing them in import.missing or the column in ' +
      `import.unreadableAsMissing${type === 'numbers' ? '; or give each a value, with import.wordValues' : ''}` +
      `${cells.keepsType ? '' : '; or read the column as categories, with import.types'}.`,
    fixes: [
      importFix('Treat them as missing', cells.options, {
        unreadableAsMissing: [...(cells.options.unreadableAsMissing ?? []), column],
      }),
      ...asCategories(cells, column),
    ],
    ...(type === 'numbers' && { words: cells.words }),
  });
}

/** Why a column can't be used as it was read. The fixes are the possible answers. */
export const COLUMN_QUESTIONS = {
  'mixed-decimal-marks': (cells: DoubtfulCells, { column }: Column) => {
    const [mark, other] = cells.decimal === '.' ? ['point', 'comma'] : ['comma', 'point'];
    return {
      message: finding(
        column,
        `has numbers written with a decimal ${other}, but the file is read with a decimal ${mark}`,
        cells,
      ),
      remedy: `Use one decimal mark throughout the file, or set import.decimal${cells.keepsType ? '' : ', or read the column as categories'}.`,
      fixes: [
        importFix(`Read the file with a decimal ${other}`, cells.options, {
          decimal: cells.decimal === '.' ? ',' : '.',
        }),
        ...asCategories(cells, column),
      ],
    };
  },
  'ambiguous-decimal': (cells: DoubtfulCells, { column }: Column) => ({
    message: finding(
      column,
      'has numbers whose mark could set off either decimals or thousands, and the file does not settle which',
      cells,
    ),
    remedy: 'Say which is the decimal mark: set import.decimal to "." or ",".',
    fixes: [
      importFix('Decimal point: 1,286 is over a thousand', cells.options, { decimal: '.' }),
      importFix('Decimal comma: 1.286 is over a thousand', cells.options, { decimal: ',' }),
    ],
  }),
  'mixed-units': (cells: DoubtfulCells, { column }: Column) => ({
    message: finding(column, 'has numbers that are not all marked with the same unit', cells),
    remedy: `Write the whole column in one unit${cells.keepsType ? '' : ', or read it as categories'}.`,
    fixes: asCategories(cells, column),
  }),
  'mixed-date-orders': (cells: DoubtfulCells, { column }: Column) => {
    const isDayFirst = cells.dateOrder === 'day-first';
    return {
      message: finding(
        column,
        `is read ${isDayFirst ? 'day' : 'month'} first, but some of its dates can only be the other way round`,
        cells,
      ),
      remedy: 'Write every date in one order, best as 2024-01-31, or set import.dateOrder.',
      fixes: [dateOrders(cells.options)[isDayFirst ? 1 : 0]],
    };
  },
  'ambiguous-dates': (cells: DoubtfulCells, { column }: Column) => ({
    message: finding(column, 'has dates that could be day first or month first', cells),
    remedy: 'Say which: set import.dateOrder to "day-first" or "month-first".',
    fixes: dateOrders(cells.options),
  }),
  'words-among-numbers': wordsAmong('numbers'),
  'words-among-dates': wordsAmong('dates'),
  'numbers-or-codes': ({ pair, options }: WithOptions & { pair: [string, string] }, { column }: Column) => ({
    message: `Column "${column}" holds both "${pair[0]}" and "${pair[1]}", which are one number but two codes.`,
    remedy: 'Say which it holds: set its entry in import.types to "category" or "number".',
    fixes: [asType(column, options, 'category'), asType(column, options, 'number')],
  }),
  'formulas-not-calculated': ({ count }: { count: number }, { column, line }: At<'column' | 'line'>) => ({
    message: `Column "${column}" holds formulas that were never calculated, so the workbook has no values for them: ${countOf(count, 'cell')}, from line ${line}.`,
    remedy: 'Open the workbook, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice), and save it.',
  }),
} satisfies ProblemCatalogue;
