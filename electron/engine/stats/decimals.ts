import { countAtMost } from './select';

/** Powers of ten that a double holds exactly. */
const EXACT_POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const LEAST_EXPONENT = -323;
const POWERS = Float64Array.from({ length: 633 }, (_, i) => Number(`1e${i + LEAST_EXPONENT}`));

let lastFound = 1;

/** How many decimal places leave a number of this size with so many significant digits. */
export function decimalPlaces(size: number, digits: number): number {
  // Neighbouring rows are mostly of one size, so the last power of ten is tried before one is searched for.
  if (!(size >= POWERS[lastFound - 1] && size < POWERS[lastFound])) lastFound = countAtMost(POWERS, size);
  return digits - lastFound - LEAST_EXPONENT;
}

/** The value of one unit in the last of so many decimal places. */
export function decimalStep(places: number): number {
  return POWERS[-places - LEAST_EXPONENT] ?? 0;
}

/** The double nearest to the value rounded at so many decimal places, which may be negative. */
export function roundDecimal(value: number, places: number): number {
  // One division of two exact numbers gives the double nearest to the decimal.
  if (places >= 0 && places < EXACT_POWERS.length)
    return Math.floor(value * EXACT_POWERS[places] + 0.5) / EXACT_POWERS[places];
  if (!Number.isFinite(value)) return value;
  const [mantissa, exponent] = value.toExponential().split('e');
  const whole = Math.round(Number(`${mantissa}e${Number(exponent) + places}`));
  return Math.abs(whole) < Number.MAX_SAFE_INTEGER ? Number(`${whole}e${-places}`) : value;
}

/** A number with up to this many significant digits is treated as an exact decimal. */
export const SHORT_DIGITS = 14;

/** A result without the noise of its last bits, so that a 30 that went through a logarithm returns as 30. */
export function withoutNoise(value: number): number {
  return roundDecimal(value, decimalPlaces(Math.abs(value), SHORT_DIGITS));
}
