import type { ImportOptions } from '#shared/analysis/import';
import { countOf } from '#shared/format';
import { foldName } from '#shared/names';
import type { Fix, Problem } from '#shared/problem';
import * as kinds from './cells/kinds';
import type { ReadColumn } from './read-columns';
import type { Readings } from './readings';
import { countKinds, type Example, hasMixedUnits } from './tally';

export interface QuestionContext {
  file: string;
  lines: Int32Array;
  options: ImportOptions;
  readings: Readings;
}

interface Question extends Pick<Problem, 'code' | 'remedy' | 'key' | 'words'> {
  /** The cells to name. */
  about: kinds.Kind[];
  /** The most telling of them, if not the first. */
  examples?: Example[];
  /** What the column does, before the examples. */
  finding: string;
  answers: [label: string, change: ImportOptions][];
}

const SHOWN = 4;

/** The kinds of cell that give no value, and are not marks of a missing one. */
export function unreadableKinds({ reading }: ReadColumn): kinds.Kind[] {
  const words: kinds.Kind[] = [kinds.WORD, kinds.CENSORED];
  if (reading.type === 'number') return [...words, ...kinds.DATES];
  return reading.type === 'date' ? [...words, kinds.GIVEN, ...kinds.NUMBERS] : [];
}

export function isExcused(name: string, options: ImportOptions): boolean {
  return options.unreadableAsMissing?.some((excused) => foldName(excused) === foldName(name)) ?? false;
}

function asType(name: string, options: ImportOptions, type: 'category' | 'number'): [string, ImportOptions] {
  const others = Object.entries(options.types ?? {}).filter(([other]) => foldName(other) !== foldName(name));
  // Schemas drop the key `__proto__`, and names match in any letter case.
  const key = name === '__proto__' ? name.toUpperCase() : name;
  const label = `Read "${name}" as ${type === 'number' ? 'numbers' : 'categories'}`;
  return [label, { types: Object.fromEntries([...others, [key, type]]) }];
}

function asMissing(name: string, options: ImportOptions): [string, ImportOptions] {
  return ['Treat them as missing', { unreadableAsMissing: [...(options.unreadableAsMissing ?? []), name] }];
}

function numberQuestions({ column: { name }, tally }: ReadColumn, { options, readings }: QuestionContext): Question[] {
  const isPoint = readings.decimal === '.';
  const [mark, other] = isPoint ? ['point', 'comma'] : ['comma', 'point'];
  const ownMark = tally.counts[isPoint ? kinds.POINT : kinds.COMMA];
  return [
    {
      code: 'mixed-decimal-marks',
      about: [isPoint ? kinds.COMMA : kinds.POINT],
      finding: `has numbers written with a decimal ${other}, but the file is read with a decimal ${mark}`,
      remedy: 'Use one decimal mark throughout the file, set import.decimal, or read the column as categories.',
      key: 'import.decimal',
      answers: [
        [`Read the file with a decimal ${other}`, { decimal: isPoint ? ',' : '.' }],
        asType(name, options, 'category'),
      ],
    },
    {
      code: 'ambiguous-decimal',
      about: ownMark > 0 ? [] : readings.doubtful,
      finding: 'has numbers whose mark could set off either decimals or thousands, and the file does not settle which',
      remedy: 'Say which is the decimal mark: set import.decimal to "." or ",".',
      key: 'import.decimal',
      answers: [
        ['Decimal point: 1,286 is over a thousand', { decimal: '.' }],
        ['Decimal comma: 1.286 is over a thousand', { decimal: ',' }],
      ],
    },
    {
      code: 'mixed-units',
      about: hasMixedUnits(tally) ? kinds.NUMBERS : [],
      examples: tally.symbols,
      finding: 'has numbers that are not all marked with the same unit',
      remedy: 'Write the whole column in one unit, or read it as categories.',
      key: 'import.types',
      answers: [asType(name, options, 'category')],
    },
  ];
}

function dateQuestions({ field, reading }: ReadColumn, { readings }: QuestionContext): Question[] {
  const isDayFirst = reading.dateOrder === 'day-first';
  const answers: Question['answers'] = [
    ['Day first: 01/02 is 1 February', { dateOrder: 'day-first' }],
    ['Month first: 01/02 is 2 January', { dateOrder: 'month-first' }],
  ];
  return [
    {
      code: 'mixed-date-orders',
      about: [isDayFirst ? kinds.MONTH_FIRST : kinds.DAY_FIRST],
      finding: `is read ${isDayFirst ? 'day' : 'month'} first, but some of its dates can only be the other way round`,
      remedy: 'Write every date in one order, best as 2024-01-31, or set import.dateOrder.',
      key: 'import.dateOrder',
      answers: [answers[isDayFirst ? 1 : 0]],
    },
    {
      code: 'ambiguous-dates',
      about: readings.columns[field].isOrderKnown ? [] : [kinds.AMBIGUOUS_DATE],
      finding: 'has dates that could be day first or month first',
      remedy: 'Say which: set import.dateOrder to "day-first" or "month-first".',
      key: 'import.dateOrder',
      answers,
    },
  ];
}

function strayCellQuestions(read: ReadColumn, { options }: QuestionContext): Question[] {
  const { name, type } = read.column;
  if (isExcused(name, options)) return [];
  const about = unreadableKinds(read);
  const answers = [asMissing(name, options), asType(name, options, 'category')];
  const remedy =
    'Correct them in the file; or treat them as missing, by listing them in import.missing or the column in ' +
    `import.unreadableAsMissing; ${type === 'number' ? 'or give each a value, with import.wordValues; ' : ''}` +
    'or read the column as categories, with import.types.';
  const finding = `holds ${type}s, but has something else in ${countOf(countKinds(read.tally, about), 'row')}`;
  const words = [...read.tally.examples[kinds.WORD], ...read.tally.examples[kinds.CENSORED]].map(({ text }) => text);
  return [
    {
      code: `words-among-${type}s`,
      about,
      finding,
      remedy,
      key: 'import.missing',
      answers,
      ...(type === 'number' && { words }),
    },
  ];
}

function fixesOf(answers: Question['answers'], options: ImportOptions): Fix[] {
  return answers.map(([label, change]) => ({ label, settings: { import: { ...options, ...change } } }));
}

function quoted({ text, row }: Example, lines: Int32Array): string {
  return `${JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)} on line ${lines[row]}`;
}

function codesQuestion(
  { column: { name }, twins }: ReadColumn,
  { file, options }: QuestionContext,
): Problem | undefined {
  return (
    twins && {
      code: 'numbers-or-codes',
      message: `Column "${name}" holds both "${twins[0]}" and "${twins[1]}", which are one number but two codes.`,
      remedy: 'Say which it holds: set its entry in import.types to "category" or "number".',
      key: 'import.types',
      file,
      column: name,
      fixes: fixesOf([asType(name, options, 'category'), asType(name, options, 'number')], options),
    }
  );
}

/** Why a column of numbers or dates can't be used as it was read, if there is a reason. */
export function questionAbout(read: ReadColumn, context: QuestionContext): Problem | undefined {
  const { name, type } = read.column;
  if (type !== 'number' && type !== 'date') return undefined;
  const questions = [
    ...(type === 'number' ? numberQuestions : dateQuestions)(read, context),
    ...strayCellQuestions(read, context),
  ];
  const question = questions.find(({ about }) => countKinds(read.tally, about) > 0);
  if (!question) return codesQuestion(read, context);
  const { about, finding, answers, examples: telling, ...rest } = question;
  const examples = telling ?? about.flatMap((kind) => read.tally.examples[kind]).sort((a, b) => a.row - b.row);
  const shown = examples.slice(0, SHOWN).map((example) => quoted(example, context.lines));
  const more = countKinds(read.tally, about) > shown.length ? ', and more' : '';
  return {
    ...rest,
    message: `Column "${name}" ${finding}: ${shown.join(', ')}${more}.`,
    file: context.file,
    line: context.lines[examples[0].row],
    column: name,
    fixes: fixesOf(answers, context.options),
  };
}
