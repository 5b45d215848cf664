import { AMBIGUOUS_COMMA, AMBIGUOUS_POINT, COMMA, type Kind, POINT, WHOLE } from './kinds';

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const EXPONENT = /^[eE][+-]?\d{1,2}\s*$/;
const DOT = 46;

export const NOT_PLAIN = -1;

/**
 * The quick way through nearly every cell of a large file: `-12.5`, perhaps padded or with an exponent.
 * Stores the value and returns the kind that `classify` would give; anything else is left to `classify`.
 */
export function readPlainNumber(
  cell: string,
  mark: number,
  values: Float64Array,
  row: number,
): Kind | typeof NOT_PLAIN {
  let start = 0;
  let end = cell.length;
  while (end > 0 && (cell.charCodeAt(end - 1) === 32 || cell.charCodeAt(end - 1) === 13)) end--;
  while (start < end && cell.charCodeAt(start) === 32) start++;
  if (start === end) return NOT_PLAIN;
  const negative = cell.charCodeAt(start) === 45;
  if (negative) start++;

  let digits = 0;
  let markAt = -1;
  let at = start;
  for (; at < end; at++) {
    const code = cell.charCodeAt(at);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if (code === mark && markAt < 0) markAt = at;
    else break;
  }
  const before = (markAt < 0 ? at : markAt) - start;
  const after = markAt < 0 ? 0 : at - markAt - 1;
  if (before === 0 || before > 15 || (markAt >= 0 && after === 0)) return NOT_PLAIN;
  const startsWithZero = cell.charCodeAt(start) === 48;
  if (startsWithZero && before > 1) return NOT_PLAIN;

  if (at === end && digits < 2 ** 53 && after <= 22) {
    // Both are exact, so their quotient is rounded once, as `Number` rounds (Clinger, 1990).
    values[row] = (negative ? -digits : digits) / POWERS_OF_TEN[after];
  } else if (at === end || EXPONENT.test(cell.slice(at))) {
    values[row] = Number(mark === DOT ? cell : cell.replace(',', '.'));
  } else return NOT_PLAIN;

  if (markAt < 0) return WHOLE;
  if (after === 3 && before <= 3 && !startsWithZero && at === end)
    return mark === DOT ? AMBIGUOUS_POINT : AMBIGUOUS_COMMA;
  return mark === DOT ? POINT : COMMA;
}
