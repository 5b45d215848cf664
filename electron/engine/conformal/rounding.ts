import { countAtMost } from '../maths/select';

const DIGITS = 12;
/** Powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** The sizes from which each of those powers, from the largest down, is the one to round by; and one past the last. */
const DECADES = Float64Array.from({ length: POWERS.length + 1 }, (_, i) => Number(`1e${i + DIGITS - POWERS.length}`));

let decade = 1;

/**
 * An end of an interval, rounded at the 12th significant digit of |centre| + |reach|. Real data is rounded, so an
 * outcome often ties with an end, and without this the last bits of a sum would decide whether it is inside.
 */
export function roundEnd(end: number, centre: number): number {
  const size = Math.abs(centre) + Math.abs(end - centre);
  // Neighbouring rows are mostly of one size, so the last decade is tried before it is searched for.
  if (!(size >= DECADES[decade - 1] && size < DECADES[decade])) decade = countAtMost(DECADES, size);
  if (decade === 0 || decade === DECADES.length) return roundExtreme(end, size);
  const power = POWERS[POWERS.length - decade];
  // One division of two exact numbers gives the double nearest to the decimal.
  return Math.floor(end * power + 0.5) / power;
}

/** The same through decimal text, for sizes beyond the exact powers. */
function roundExtreme(end: number, size: number): number {
  if (size === 0 || !Number.isFinite(size)) return end;
  const decimals = DIGITS - 1 - Math.floor(Math.log10(size));
  const [mantissa, exponent] = end.toExponential().split('e');
  return Number(`${Math.round(Number(`${mantissa}e${Number(exponent) + decimals}`))}e${-decimals}`);
}

const RELATIVE_TIE = 1e-12;

/** The least value that counts as equal to a class score or an outlier score. */
export function lowestTie(score: number): number {
  return score - RELATIVE_TIE * Math.abs(score);
}
