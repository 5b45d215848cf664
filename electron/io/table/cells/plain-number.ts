import { AMBIGUOUS_COMMA, AMBIGUOUS_POINT, COMMA, type Kind, POINT, WHOLE } from './kinds';

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const EXPONENT = /^[eE][+-]?\d{1,2}\s*$/;
const CR = 13;
const SPACE = 32;
const MINUS = 45;
const DOT = 46;
const ZERO = 48;
const NINE = 57;

/** Never reads past the end, which would undo V8's optimisation. */
function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : -1;
}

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
  const end = cell.length;
  let at = 0;
  let code = codeAt(cell, 0);
  while (code === SPACE) code = codeAt(cell, ++at);
  const negative = code === MINUS;
  if (negative) code = codeAt(cell, ++at);
  const startsWithZero = code === ZERO;

  let digits = 0;
  const start = at;
  for (; code >= ZERO && code <= NINE; code = codeAt(cell, ++at)) digits = digits * 10 + (code - ZERO);
  const before = at - start;
  if (before === 0 || before > 15 || (startsWithZero && before > 1)) return NOT_PLAIN;
  let after = 0;
  if (code === mark) {
    for (code = codeAt(cell, ++at); code >= ZERO && code <= NINE; code = codeAt(cell, ++at), after++)
      digits = digits * 10 + (code - ZERO);
    if (after === 0) return NOT_PLAIN;
  }
  const rest = at;
  while (code === SPACE || code === CR) code = codeAt(cell, ++at);

  if (at === end && digits < 2 ** 53 && after <= 22) {
    // Both are exact, so their quotient is rounded once, as `Number` rounds (Clinger, 1990).
    values[row] = (negative ? -digits : digits) / POWERS_OF_TEN[after];
  } else if (at === end || EXPONENT.test(cell.slice(rest))) {
    values[row] = Number(mark === DOT ? cell : cell.replace(',', '.'));
  } else return NOT_PLAIN;

  if (after === 0) return WHOLE;
  if (after === 3 && before <= 3 && !startsWithZero && at === end)
    return mark === DOT ? AMBIGUOUS_POINT : AMBIGUOUS_COMMA;
  return mark === DOT ? POINT : COMMA;
}
