const DIGITS = 12;
/** Powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * An end of an interval, rounded at the 12th significant digit of |centre| + |reach|. Real data is rounded, so an
 * outcome often ties with an end, and without this the last bits of a sum would decide whether it is inside.
 */
export function roundEnd(end: number, centre: number): number {
  const size = Math.abs(centre) + Math.abs(end - centre);
  if (size === 0 || !Number.isFinite(size)) return end;
  const decimals = DIGITS - 1 - Math.floor(Math.log10(size));
  // One division of two exact numbers gives the double nearest to the decimal; adding 0 turns −0 into 0.
  if (decimals >= 0 && decimals < POWERS.length) return Math.round(end * POWERS[decimals]) / POWERS[decimals] + 0;
  const [mantissa, exponent] = end.toExponential().split('e');
  return Number(`${Math.round(Number(`${mantissa}e${Number(exponent) + decimals}`))}e${-decimals}`);
}

const RELATIVE_TIE = 1e-12;

/** The least value that counts as equal to a class score or an outlier score. */
export function lowestTie(score: number): number {
  return score - RELATIVE_TIE * Math.abs(score);
}
