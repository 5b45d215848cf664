import type { Dialect } from './table-info';

export type DecimalMark = Dialect['decimal'];

/** What was typed into a box, or the sentence that says why it can't be taken. */
export type Typed<Value> = { value: Value; refusal?: never } | { value?: never; refusal: string };

/** Thousands come in threes. They are parted by the mark that is not the decimal one, a space or an apostrophe. */
const SPELLINGS: Record<DecimalMark, RegExp> = {
  '.': /^([+-]?(?:\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*))(?:\.(\d*))?(e[+-]?\d+)?$/i,
  ',': /^([+-]?(?:\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*))(?:,(\d+))?(e[+-]?\d+)?$/i,
};

/** ASCII for typeset digits, spaces and signs. */
function plain(text: string): string {
  return text.normalize('NFKC').replace(/[−–]/g, '-').replaceAll('’', "'").trim();
}

function valueWith(mark: DecimalMark, text: string): number | undefined {
  const [, whole = '', thousands, decimals = '', exponent = ''] = SPELLINGS[mark].exec(text) ?? [];
  const value = Number(`${whole.replace(/[.,' ]/g, '')}.${decimals}${exponent}`);
  return Number.isFinite(value) && !(thousands && exponent) ? value : undefined;
}

/**
 * Reads `40.5`, `40,5` or `1 234,5`, as in a file. `1,234` has two readings, so it is taken only where something
 * settles them: its mark is the table's decimal `mark`, or the box is for `whole` numbers.
 */
export function readTypedNumber(typed: string, mark: DecimalMark, whole: boolean = false): Typed<number> {
  const text = plain(typed);
  const readings = [...new Set([valueWith('.', text), valueWith(',', text)])].filter((value) => value !== undefined);
  if (readings.length === 0) return { refusal: `“${text}” is not a number.` };
  if (readings.length === 1) return { value: readings[0] };
  const [decimal, thousands] = readings.sort((a, b) => Math.abs(a) - Math.abs(b));
  if (whole) return { value: thousands };
  if (text.includes(mark)) return { value: decimal };
  return { refusal: `“${text}” can be read two ways. Type ${thousands} or ${writeTypedNumber(decimal, mark)}.` };
}

/** Text that is read back as the same number: with a point, unless that could be taken for thousands. */
export function writeTypedNumber(value: number, mark: DecimalMark): string {
  const text = String(value);
  return mark === ',' && valueWith(',', text) !== undefined ? text.replace('.', ',') : text;
}

/** One item of a list. It may be several numbers still, as in `40 65` or `40,65,80`. */
function readItem(item: string, mark: DecimalMark, parted: boolean, commasAreDecimal: boolean): Typed<number[]> {
  const single = readTypedNumber(item, mark);
  const isNumber = (valueWith('.', item) ?? valueWith(',', item)) !== undefined;
  const unclear = { refusal: `“${item}” could be one number or several. Part numbers with “;”, as in 45.5; 70.` };
  if (item.includes(' ')) {
    if (!isNumber) return joined(item.split(/ +/).map((part) => readItem(part, mark, true, commasAreDecimal)));
    if (!parted) return unclear;
  } else if (item.includes(',') && !(isNumber && commasAreDecimal)) {
    const parts = joined(item.split(',').map((part) => readItem(part, mark, true, false)));
    // `45,5,70,5` is likelier to be two numbers than four that are out of order.
    const rising = parts.value?.every((value, i, all) => i === 0 || value > all[i - 1]) ?? true;
    return isNumber || !rising ? unclear : parts;
  }
  return single.refusal === undefined ? { value: [single.value] } : single;
}

function joined(lists: Typed<number[]>[]): Typed<number[]> {
  return lists.find(({ refusal }) => refusal) ?? { value: lists.flatMap(({ value }) => value!) };
}

/**
 * Reads numbers parted by semicolons, commas or spaces. A comma between digits is a decimal mark if the list has a
 * semicolon, or the table has decimal commas.
 */
export function readTypedNumbers(typed: string, mark: DecimalMark): Typed<number[]> {
  const text = plain(typed);
  const items = text.split(/;|,\s|,$/).map((item) => item.trim());
  const commasAreDecimal = mark === ',' || text.includes(';');
  return joined(items.filter(Boolean).map((item) => readItem(item, mark, items.length > 1, commasAreDecimal)));
}

export function writeTypedNumbers(values: readonly number[], mark: DecimalMark): string {
  return values.map((value) => writeTypedNumber(value, mark)).join('; ');
}
