import { decimalPlaces, decimalStep, roundDecimal } from '../maths/decimals';

// Real data is rounded, so an outcome often ties with an end, and the last bits of a sum must not decide whether it is
// inside. Short decimals are therefore added and subtracted as decimals, and every other end is only moved outward.

/** A number with up to this many significant digits is taken for the decimal that it spells. */
const SHORT_DIGITS = 14;
/** Other ends are written with this many, unless that would move them by more than `MOST_MOVE` of their half-width. */
const WRITTEN_DIGITS = 12;
const MOST_MOVE = 1e-6;
const { EPSILON } = Number;

/** −1 for a lower end, and 1 for an upper one. */
export type Side = -1 | 1;

/** A result without the noise of its last bits, so that a 30 that went through a logarithm returns as 30. */
export function withoutNoise(value: number, size = Math.abs(value)): number {
  return roundDecimal(value, decimalPlaces(size, SHORT_DIGITS));
}

/** How far `y` lies beyond `centre` on one side. An end at that distance, or any larger one, holds `y`. */
export function distanceBeyond(y: number, centre: number, side: Side): number {
  const distance = side * (y - centre);
  if (distance === 0 || !Number.isFinite(distance)) return distance;
  const places = decimalPlaces(Math.abs(centre) + Math.abs(distance), SHORT_DIGITS);
  if (roundDecimal(centre, places) !== centre) return distance;
  if (roundDecimal(y, places) === y) return roundDecimal(distance, places);
  // An outcome one bit past a short decimal must not get that decimal's score, as the end would stop short of it.
  return distance + EPSILON * (Math.abs(centre) / 2 + 6 * Math.abs(distance));
}

/** Rounds an end outward, for a shorter spelling, where that hardly moves it. */
export function shortened(end: number, centre: number, side: Side): number {
  const halfWidth = Math.abs(end - centre);
  const places = decimalPlaces(Math.abs(centre) + halfWidth, WRITTEN_DIGITS);
  const step = decimalStep(places);
  if (!(step <= MOST_MOVE * halfWidth) || halfWidth === Infinity) return end;
  const nearest = roundDecimal(end, places);
  return side * nearest >= side * end ? nearest : roundDecimal(nearest + side * step, places);
}

/** An end moved outward by as much as floating point can have moved it inward. */
export function padded(end: number, centre: number, side: Side): number {
  if (end === centre || !Number.isFinite(end)) return end;
  return end + side * EPSILON * (Math.abs(centre) + 4 * Math.abs(end - centre));
}

/** The end at `distance` from `centre`, if both are short decimals; else NaN. */
export function decimalEnd(centre: number, distance: number, side: Side): number {
  const places = decimalPlaces(Math.abs(centre) + Math.abs(distance), SHORT_DIGITS);
  if (roundDecimal(centre, places) !== centre) return NaN;
  // A distance that was divided by one u and multiplied by another is off by a bit or two.
  const isShort = Math.abs(roundDecimal(distance, places) - distance) <= 2 * EPSILON * Math.abs(distance);
  return isShort ? roundDecimal(centre + side * distance, places) : NaN;
}

const RELATIVE_TIE = 1e-12;

/** The least value that counts as equal to a class score or an outlier score. */
export function lowestTie(score: number): number {
  return score - RELATIVE_TIE * Math.abs(score);
}
