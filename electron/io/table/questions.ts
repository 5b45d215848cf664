import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import { type Problem, problemFor } from '#shared/problem';
import { COLUMN_QUESTIONS } from '#shared/wording/problems/column-questions';
import * as kinds from './cells/kinds';
import type { KnownColumn } from './chosen-types';
import type { ReadColumn } from './read-columns';
import type { Readings } from './readings';
import { countKinds, type Example, hasMixedUnits } from './tally';

export interface QuestionContext {
  file: string;
  lines: Int32Array;
  options: ImportOptions;
  readings: Readings;
  /** The columns of an earlier table, which this one must match. */
  like?: KnownColumn[];
}

/** A question is asked if the column has cells of the kinds that it is about. */
interface Question {
  code: Exclude<keyof typeof COLUMN_QUESTIONS, 'numbers-or-codes' | 'formulas-not-calculated'>;
  key: string;
  about: kinds.Kind[];
  /** The cells to quote, if not the first of those kinds. */
  examples?: Example[];
}

/** The kinds of cell that give no value, and are not marks of a missing one. */
export function unreadableKinds({ reading }: ReadColumn): kinds.Kind[] {
  const words: kinds.Kind[] = [kinds.WORD, kinds.CENSORED];
  if (reading.type === 'number') return [...words, ...kinds.DATES];
  return reading.type === 'date' ? [...words, kinds.GIVEN, ...kinds.NUMBERS] : [];
}

export function treatsUnreadableAsMissing(name: string, options: ImportOptions): boolean {
  return options.unreadableAsMissing?.some((excused) => foldName(excused) === foldName(name)) ?? false;
}

function numberQuestions({ tally }: ReadColumn, { decimal, doubtful }: Readings): Question[] {
  const [own, other] = decimal === '.' ? ([kinds.POINT, kinds.COMMA] as const) : ([kinds.COMMA, kinds.POINT] as const);
  return [
    { code: 'mixed-decimal-marks', key: 'import.decimal', about: [other] },
    { code: 'ambiguous-decimal', key: 'import.decimal', about: tally.counts[own] > 0 ? [] : doubtful },
    {
      code: 'mixed-units',
      key: 'import.types',
      about: hasMixedUnits(tally) ? kinds.NUMBERS : [],
      examples: tally.symbols,
    },
  ];
}

function dateQuestions({ field, reading }: ReadColumn, { columns }: Readings): Question[] {
  const otherOrder = reading.dateOrder === 'day-first' ? kinds.MONTH_FIRST : kinds.DAY_FIRST;
  return [
    { code: 'mixed-date-orders', key: 'import.dateOrder', about: [otherOrder] },
    {
      code: 'ambiguous-dates',
      key: 'import.dateOrder',
      about: columns[field].isOrderKnown ? [] : [kinds.AMBIGUOUS_DATE],
    },
  ];
}

/** Why a column of numbers or dates can't be used as it was read, if there is a reason. */
export function questionAbout(
  read: ReadColumn,
  { file, lines, options, readings, like = [] }: QuestionContext,
): Problem | undefined {
  const { tally, reading, spellingPair: pair } = read;
  const { name: column, type } = read.column;
  if (type !== 'number' && type !== 'date') return undefined;
  const questions = (type === 'number' ? numberQuestions : dateQuestions)(read, readings);
  if (!treatsUnreadableAsMissing(column, options))
    questions.push({ code: `words-among-${type}s`, key: 'import.missing', about: unreadableKinds(read) });
  const question = questions.find(({ about }) => countKinds(tally, about) > 0);
  if (!question)
    return pair && problemFor('numbers-or-codes', { pair, options }, { key: 'import.types', file, column });

  const { code, key, about } = question;
  const examples = question.examples ?? about.flatMap((kind) => tally.examples[kind]).sort((a, b) => a.row - b.row);
  const cells = {
    count: countKinds(tally, about),
    examples: examples.map(({ text, row }) => ({ text, line: lines[row] })),
    words: [...tally.examples[kinds.WORD], ...tally.examples[kinds.CENSORED]].map(({ text }) => text),
    decimal: readings.decimal,
    dateOrder: reading.dateOrder,
    keepsType: like.some(({ name }) => foldName(name) === foldName(column)),
    options,
  };
  return problemFor(code, cells, { key, file, line: cells.examples[0].line, column });
}
