import { looksLikeFormula } from '../csv/csv-cell';
import type { Cell } from './cells/classify';
import { KIND_COUNT, type Kind, NUMBERS } from './cells/kinds';
import { isCurrency } from './cells/number';

export interface Example {
  row: number;
  text: string;
}

/** What a column's cells look like. The tallies of its pieces add up to that of the whole. */
export interface Tally {
  /** By kind. */
  counts: number[];
  /** By kind, the first few that differ. */
  examples: Example[][];
  /** The first few numbers that differ. */
  numbers: number[];
  /** Numbers that would lose something as numbers: `007`, or more digits than a number holds. */
  codes: number;
  /** Whole numbers of 16 digits or more that lose nothing. */
  longNumbers: number;
  /** Numbers with thousands separators, a symbol or an unusual sign. */
  formatted: number;
  /** Numbers with a unit or a percent sign. */
  withUnits: number;
  /** The first number with each unit or currency. */
  symbols: (Example & { symbol: string })[];
  shortYears: number;
  /** Text that a spreadsheet would run. */
  formulas: number;
}

/** More than this many different values is "many". */
export const FEW = 20;

const TOTALS = ['codes', 'longNumbers', 'formatted', 'withUnits', 'shortYears', 'formulas'] as const;

export function emptyTally(): Tally {
  const counts = Array<number>(KIND_COUNT).fill(0);
  const examples = counts.map((): Example[] => []);
  return {
    counts,
    examples,
    numbers: [],
    codes: 0,
    longNumbers: 0,
    formatted: 0,
    withUnits: 0,
    symbols: [],
    shortYears: 0,
    formulas: 0,
  };
}

export function countKinds(tally: Tally, kinds: Kind[]): number {
  return kinds.reduce<number>((sum, kind) => sum + tally.counts[kind], 0);
}

export function addExample(examples: Example[], example: Example): void {
  if (examples.length <= FEW && !examples.some(({ text }) => text === example.text)) examples.push(example);
}

export function addDistinct(values: number[], value: number): void {
  if (values.length <= FEW && !values.includes(value)) values.push(value);
}

function addSymbol({ symbols }: Tally, example: Tally['symbols'][number]): void {
  if (symbols.length <= FEW && !symbols.some(({ symbol }) => symbol === example.symbol)) symbols.push(example);
}

/** A currency sign on some numbers only is a matter of format; a unit on some only may be another unit. */
export function hasMixedUnits(tally: Tally): boolean {
  return tally.symbols.length > 1 || (tally.withUnits > 0 && tally.withUnits < countKinds(tally, NUMBERS));
}

/** Counts a cell that occurs `count` times, first in `row`. */
export function addCell(tally: Tally, { kind, text, number, date }: Cell, row: number, count: number): void {
  tally.counts[kind] += count;
  addExample(tally.examples[kind], { row, text: text.slice(0, 100) });
  if (date?.shortYear) tally.shortYears += count;
  if (looksLikeFormula(text)) tally.formulas += count;
  if (!number) return;
  addDistinct(tally.numbers, Number(number.bare['.'] ?? number.bare[',']));
  if (/^(0\d[\d.,]*|\d{16,})$/.test(text)) tally[String(Number(text)) === text ? 'longNumbers' : 'codes'] += count;
  if (!/^[+-]?\d*[.,]?\d*(e[+-]?\d+)?$/i.test(text)) tally.formatted += count;
  if (!number.symbol) return;
  if (!isCurrency(number.symbol)) tally.withUnits += count;
  // `1 year` and `2 years` share a unit.
  addSymbol(tally, { row, text, symbol: number.symbol.toLowerCase().replace(/(?<=[a-z]{2})s$/, '') });
}

/** Adds the tally of a later piece. */
export function addTally(tally: Tally, later: Tally): void {
  later.counts.forEach((count, kind) => {
    tally.counts[kind] += count;
    for (const example of later.examples[kind]) addExample(tally.examples[kind], example);
  });
  for (const total of TOTALS) tally[total] += later[total];
  for (const value of later.numbers) addDistinct(tally.numbers, value);
  for (const example of later.symbols) addSymbol(tally, example);
}
