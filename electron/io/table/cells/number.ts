import { CURRENCY, UNIT } from './units';

export type DecimalMark = '.' | ',';

/** A cell that is a number under one decimal mark at least. */
export interface NumberCell {
  /** Its sign, digits and exponent as JavaScript writes them, under each mark that it can be read with. */
  bare: Partial<Record<DecimalMark, string>>;
  /** `%`, a unit, a currency, or nothing. */
  symbol: string;
}

/** A unit of one letter needs a space: `5m` may be five million, and `1s` a label. */
const PARTS = new RegExp(
  String.raw`^([+-]?) ?(${CURRENCY})? ?([+-]?)([.,]?\d(?:[\d.,' ]*[\d.])?)([eE][+-]?\d+)?(?![A-Za-z]$) ?(${UNIT}|${CURRENCY})?$`,
  'u',
);

/** Thousands come in threes, or in India in twos and then a three. */
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(\.\d*)?$/,
  ',': /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(,\d+)?$/,
};

const IS_CURRENCY = new RegExp(`^(?:${CURRENCY})$`, 'u');
const LONGEST = 400;

function bareDigits(digits: string, mark: DecimalMark): string | undefined {
  const match = DIGITS[mark].exec(digits);
  return match ? match[1].replace(/\D/g, '') + (match[3] ? `.${match[3].slice(1)}` : '') : undefined;
}

/** ASCII for typeset digits, spaces and signs, and a leading minus for an accountant's. */
function plainer(cell: string): string {
  return cell
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\u200b\u200e\u200f]/g, '')
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/’/g, "'")
    .replace(/^(\p{Sc}? ?)\((.+)\)$/u, '-$1$2')
    .replace(/^([\d.,' ]+[.,]\d+)-$/, '-$1');
}

/** Reads a trimmed cell as people write numbers: `1 234,5`, `$1,337.00`, `12%`, `−2`, `(40.10)`, `3.38e-005`. */
export function readNumber(cell: string): NumberCell | undefined {
  if (cell.length > LONGEST || !/[\d０-９]/.test(cell)) return undefined;
  const text = /[^ -~]|[)-]$/.test(cell) ? plainer(cell) : cell;
  const parts = PARTS.exec(text);
  if (!parts) return undefined;
  const [, outerSign, before = '', innerSign, digits, exponent = '', after = ''] = parts;
  if ((outerSign && innerSign) || (before && after)) return undefined;
  const sign = (outerSign || innerSign) === '-' ? '-' : '';
  const [point, comma] = (['.', ','] as const).map((mark) => {
    // Nobody groups thousands before an exponent.
    const bare = exponent && digits.includes(mark === '.' ? ',' : '.') ? undefined : bareDigits(digits, mark);
    return bare && sign + bare + exponent;
  });
  return point || comma ? { bare: { '.': point, ',': comma }, symbol: before + after } : undefined;
}

export function isCurrency(symbol: string): boolean {
  return IS_CURRENCY.test(symbol);
}

/** For a percentage as a fraction the exponent is shifted, since dividing by 100 would round twice. */
export function numberValue({ bare, symbol }: NumberCell, mark: DecimalMark, percentAsFraction: boolean): number {
  const text = bare[mark];
  if (text === undefined) return NaN;
  if (symbol !== '%' || !percentAsFraction) return Number(text);
  const [digits, exponent = '0'] = text.split(/e/i);
  return Number(`${digits}e${Math.max(-9999, Math.min(9999, Number(exponent) - 2))}`);
}
