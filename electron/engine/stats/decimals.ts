import { countAtMost } from './select';

/** Powers of ten that a double holds exactly. */
const EXACT_POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

const LEAST_EXPONENT = -323;
const POWERS = Float64Array.from({ length: 633 }, (_, i) => Number(`1e${i + LEAST_EXPONENT}`));

/** For each binary exponent of a double, how many of `POWERS` are at most the least number that has it. */
const POWERS_BELOW = Int16Array.from({ length: 2048 }, (_, exponent) => countAtMost(POWERS, 2 ** (exponent - 1023)));
const bits = new DataView(new ArrayBuffer(8));

/** How many decimal places leave a number of this size with so many significant digits. */
export function decimalPlaces(size: number, digits: number): number {
  if (!(size >= 1e-300 && size < 1e300)) return digits - countAtMost(POWERS, size) - LEAST_EXPONENT;
  // At most one power of ten lies between two powers of two.
  bits.setFloat64(0, size, true);
  const below = POWERS_BELOW[bits.getUint32(4, true) >>> 20];
  return digits - below - Number(size >= POWERS[below]) - LEAST_EXPONENT;
}

/** The value of one unit in the last of so many decimal places. */
export function decimalStep(places: number): number {
  return POWERS[-places - LEAST_EXPONENT] ?? 0;
}

/** The double nearest to the value rounded at so many decimal places, which may be negative. */
export function roundDecimal(value: number, places: number): number {
  if (places < 0 || places >= EXACT_POWERS.length) return roundThroughText(value, places);
  // One division of two exact numbers gives the double nearest to the decimal.
  return Math.floor(value * EXACT_POWERS[places] + 0.5) / EXACT_POWERS[places];
}

function roundThroughText(value: number, places: number): number {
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
