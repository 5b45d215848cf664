import type { Rows } from '../../stats/rows';
import { quantilesInPlace } from '../../stats/select';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { bandCost } from './tried-band';
import { quantileLevels } from '../../learners/recipe';

/** The logarithm of a typical row's half-width, then the power of each factor. */
export type Powers = number[];

/** Values that the target does not go beyond. */
export interface Limits {
  least?: number;
  most?: number;
}

interface Tuning {
  y: Float64Array;
  prediction: Float64Array;
  fifths: Rows[];
  /** For each side and factor, its centred logarithm. */
  logs: Float64Array[][];
  limits: Limits;
  alpha: number;
  /** Aim at the two quantiles that this sets, in place of the least `bandCost`. */
  lowerTail: number | undefined;
}

/** Where the search starts, and what it is shrunk toward when rows are few: mostly the side's own mean error. */
const PRIOR_POWERS = [0.7, 0, 0];
/** A power that moves by 1 from its prior must save the cost of this many rows. */
const PRIOR_STRENGTH = 40;
const HIGHEST_POWER = 3;
const STEPS = [0.4, 0.4, 0.2, 0.2, 0.1, 0.1, 0.05];
const MOST_STEPS_IN_A_ROW = 4;
/** The quantiles of a factor that stand for an easy row and a hard one. */
const EASY_AND_HARD = [0.1, 0.9];

/** Side 0 is below the prediction, side 1 above. */
export function endsAt(
  side: number,
  powers: Powers,
  logs: Float64Array[],
  prediction: Float64Array,
  limits: Limits,
): Float64Array {
  const { least = -Infinity, most = Infinity } = limits;
  const sign = 2 * side - 1;
  const ends = new Float64Array(prediction.length).fill(powers[0]);
  logs.forEach((log, factor) => {
    const power = powers[factor + 1];
    for (let i = 0; i < ends.length; i++) ends[i] += power * log[i];
  });
  for (let i = 0; i < ends.length; i++) {
    const centre = Math.max(least, Math.min(most, prediction[i]));
    ends[i] = Math.max(least, Math.min(most, centre + sign * Math.exp(ends[i])));
  }
  return ends;
}

function pinballLoss(y: Float64Array, ends: Float64Array, level: number): number {
  let sum = 0;
  for (let i = 0; i < y.length; i++) sum += (y[i] - ends[i]) * (level - Number(y[i] < ends[i]));
  return sum;
}

function costOf({ y, fifths, alpha, lowerTail }: Tuning, powers: Powers[], [low, high]: Float64Array[]): number {
  const distanceFromPrior = powers
    .flatMap((own) => PRIOR_POWERS.map((prior, factor) => (own[factor + 1] - prior) ** 2))
    .reduce((sum, square) => sum + square);
  const [lowLevel, highLevel] = quantileLevels(alpha, lowerTail);
  const loss =
    lowerTail === undefined
      ? bandCost({ y, low, high, fifths }, alpha)
      : pinballLoss(y, low, lowLevel) / lowLevel + pinballLoss(y, high, highLevel) / (1 - highLevel);
  return loss * (1 + (PRIOR_STRENGTH * distanceFromPrior) / y.length);
}

/**
 * The directions in which one side's powers are moved: the constant alone, and each power while the half-width of a
 * typical, an easy or a hard row is held still. With the typical row only, the search stalls wherever the hard rows are
 * just covered, since any change then uncovers them or costs much width.
 */
function directionsOf(logs: Float64Array[]): Powers[] {
  const unchanged = logs.map(() => 0);
  const turns = logs.flatMap((log, factor) =>
    [0, ...quantilesInPlace(log.slice(), EASY_AND_HARD)].map((still) => [-still, ...unchanged.with(factor, 1)]),
  );
  return [[1, ...unchanged], ...turns];
}

/**
 * A pattern search, since the cost is a step function with no gradient. No power may be negative, so a row that looks
 * harder never gets a smaller half-width.
 */
export function tunePowers(tuning: Tuning, runtime: Runtime): Powers[] {
  const { y, prediction, logs, limits, alpha } = tuning;
  const errors = y.map((value, i) => Math.abs(value - prediction[i]));
  const [typical] = quantilesInPlace(errors, [(1 - alpha) ** 2]);
  let powers = logs.map(() => [Math.log(Math.max(typical, 1e-300)), ...PRIOR_POWERS]);
  let ends = powers.map((own, side) => endsAt(side, own, logs[side], prediction, limits));
  let cost = costOf(tuning, powers, ends);

  const improves = (side: number, direction: Powers, step: number): boolean => {
    const moved = powers[side].map((power, index) => power + step * direction[index]);
    if (moved.slice(1).some((power) => power < -1e-9 || power > HIGHEST_POWER)) return false;
    const nextPowers = powers.with(side, moved);
    const nextEnds = ends.with(side, endsAt(side, nextPowers[side], logs[side], prediction, limits));
    const nextCost = costOf(tuning, nextPowers, nextEnds);
    if (!(nextCost < cost)) return false;
    [powers, ends, cost] = [nextPowers, nextEnds, nextCost];
    return true;
  };
  const advance = (side: number, direction: Powers, step: number): boolean => {
    let taken = 0;
    while (taken < MOST_STEPS_IN_A_ROW && improves(side, direction, step)) taken++;
    return taken > 0;
  };
  const directions = logs.map(directionsOf);
  for (const step of STEPS) {
    for (const side of [1, 0]) {
      for (const direction of directions[side]) {
        stopIfCancelled(runtime);
        if (!advance(side, direction, step)) advance(side, direction, -step);
      }
    }
  }
  return powers;
}
