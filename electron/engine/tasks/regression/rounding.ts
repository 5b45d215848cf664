import { decimalPlaces, decimalStep, roundDecimal, SHORT_DIGITS } from '../../stats/decimals';
import type { Scale } from '../../data/transform';

// Real data is rounded, so an outcome often ties with an end, and the last bits of a sum must not decide whether it is
// inside. Short decimals are therefore added and subtracted as decimals, and every other end is only moved outward.

/** Ends that are no short decimal are written with this many digits, unless that would move them by more than `MOST_MOVE` of their half-width. */
const WRITTEN_DIGITS = 12;
const MOST_MOVE = 1e-6;
const { EPSILON } = Number;

/** −1 for a lower end, and 1 for an upper one. */
export type Side = -1 | 1;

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
  // Written without a branch, which the processor would mispredict half of the time.
  return roundDecimal(nearest + side * step * Number(side * nearest < side * end), places);
}

/** An end moved outward by as much as floating point can have moved it inward. */
export function padded(end: number, centre: number, side: Side): number {
  if (end === centre || !Number.isFinite(end)) return end;
  return end + side * EPSILON * (Math.abs(centre) + 4 * Math.abs(end - centre));
}

/** The end at `distance` from `centre`, if both are short decimals; else NaN. */
export function decimalEnd(centre: number, distance: number, side: Side): number {
  const places = decimalPlaces(Math.abs(centre) + Math.abs(distance), SHORT_DIGITS);
  // A distance that was divided by one u and multiplied by another is off by a bit or two.
  const isShort = Math.abs(roundDecimal(distance, places) - distance) <= 2 * EPSILON * Math.abs(distance);
  return isShort && roundDecimal(centre, places) === centre ? roundDecimal(centre + side * distance, places) : NaN;
}

/** How far apart, on a log scale, two numbers near these can be put by rounding alone. */
function logNoise(value: number, centre: number, { grain }: Scale): number {
  return 16 * EPSILON * (Math.abs(value) + Math.abs(centre) + grain);
}

function nearestWritten(value: number): number {
  return roundDecimal(value, decimalPlaces(Math.abs(value), WRITTEN_DIGITS));
}

/** An end mapped back from a log scale: the short decimal that it stands for, or else moved outward. */
export function mappedEnd(end: number, centre: number, side: Side, scale: Scale): number {
  const mapped = scale.back(end);
  if (!Number.isFinite(end) || !Number.isFinite(mapped)) return mapped;
  const short = nearestWritten(mapped);
  if (Math.abs(scale.forward(short) - end) <= logNoise(end, centre, scale)) return short;
  // The last bit of a logarithm is worth more, the larger the logarithm.
  return shortened(mapped + side * EPSILON * (2 + Math.abs(end)) * Math.abs(mapped), scale.back(centre), side);
}

/** What to add to an outcome's distance on a log scale, lest `mappedEnd` take it for the short decimal beside it. */
export function logAllowance(y: number, centre: number, scale: Scale): number {
  const [fitted, short] = [scale.forward(y), nearestWritten(y)];
  const noise = logNoise(fitted, centre, scale);
  return short !== y && Math.abs(scale.forward(short) - fitted) <= 2 * noise ? 3 * noise : 0;
}
