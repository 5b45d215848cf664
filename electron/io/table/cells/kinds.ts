/** What a cell looks like, before anything is known of its column. Small numbers, to index counts by. */

export const BLANK = 0;
/** `NA`, `.`, `#DIV/0!` and the like. */
export const MARK = 1;
/** A number that reads the same under either decimal mark. */
export const WHOLE = 2;
/** A number only if the decimal mark is a point. */
export const POINT = 3;
export const COMMA = 4;
/** `1.286`: a fraction, or a thousand and more. */
export const AMBIGUOUS_POINT = 5;
export const AMBIGUOUS_COMMA = 6;
/** A date that can be read one way only, whatever the order of day and month. */
export const DATE = 7;
export const DAY_FIRST = 8;
export const MONTH_FIRST = 9;
/** `01/02/2024`. */
export const AMBIGUOUS_DATE = 10;
/** `< 0.1` or `Inf`: a measurement, though not one to compute with. */
export const CENSORED = 11;
export const WORD = 12;
/** A fraction that the file stores as a number, and so has no decimal mark. */
export const STORED = 13;
/** A word to which the user gave a value. */
export const GIVEN = 14;

export type Kind = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14;
export const KIND_COUNT = 15;

export const NUMBERS: Kind[] = [WHOLE, POINT, COMMA, AMBIGUOUS_POINT, AMBIGUOUS_COMMA, STORED];
export const DATES: Kind[] = [DATE, DAY_FIRST, MONTH_FIRST, AMBIGUOUS_DATE];
