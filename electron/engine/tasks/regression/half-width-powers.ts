import { quantilesInPlace } from '../../stats/select';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { expectedWidth } from './expected-width';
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
  /** For each side and factor, its centred logarithm. */
  logs: Float64Array[][];
  limits: Limits;
  alpha: number;
  /** Aim at the two quantiles that this sets, in place of the shortest intervals. */
  lowerTail: number | undefined;
}

/** Where the search starts, and what it is shrunk toward when rows are few: mostly the side's own mean error. */
const PRIOR_POWERS = [0.7, 0, 0];
/** A power that moves by 1 from its prior must save as much width as this many rows have. */
const PRIOR_STRENGTH = 40;
const HIGHEST_POWER = 3;
const STEPS = [0.4, 0.4, 0.2, 0.2, 0.1, 0.1, 0.05];
const MOST_STEPS_IN_A_ROW = 4;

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

function costOf({ y, alpha, lowerTail }: Tuning, powers: Powers[], [low, high]: Float64Array[]): number {
  const distanceFromPrior = powers
    .flatMap((own) => PRIOR_POWERS.map((prior, factor) => (own[factor + 1] - prior) ** 2))
    .reduce((sum, square) => sum + square);
  const [lowLevel, highLevel] = quantileLevels(alpha, lowerTail);
  const loss =
    lowerTail === undefined
      ? expectedWidth({ y, low, high }, alpha)
      : pinballLoss(y, low, lowLevel) / lowLevel + pinballLoss(y, high, highLevel) / (1 - highLevel);
  return loss * (1 + (PRIOR_STRENGTH * distanceFromPrior) / y.length);
}

/**
 * A coordinate search, since the width is a step function with no gradient. No power may be negative, so a row that
 * looks harder never gets a smaller half-width: width is not saved by giving up on the hardest rows.
 */
export function tunePowers(tuning: Tuning, runtime: Runtime): Powers[] {
  const { y, prediction, logs, limits, alpha } = tuning;
  const errors = y.map((value, i) => Math.abs(value - prediction[i]));
  const [typical] = quantilesInPlace(errors, [(1 - alpha) ** 2]);
  let powers = logs.map(() => [Math.log(Math.max(typical, 1e-300)), ...PRIOR_POWERS]);
  let ends = powers.map((own, side) => endsAt(side, own, logs[side], prediction, limits));
  let cost = costOf(tuning, powers, ends);

  const improves = (side: number, index: number, step: number): boolean => {
    const moved = powers[side][index] + step;
    if (index > 0 && (moved < -1e-9 || moved > HIGHEST_POWER)) return false;
    const nextPowers = powers.with(side, powers[side].with(index, moved));
    const nextEnds = ends.with(side, endsAt(side, nextPowers[side], logs[side], prediction, limits));
    const nextCost = costOf(tuning, nextPowers, nextEnds);
    if (!(nextCost < cost)) return false;
    [powers, ends, cost] = [nextPowers, nextEnds, nextCost];
    return true;
  };
  const advance = (side: number, index: number, step: number): boolean => {
    let taken = 0;
    while (taken < MOST_STEPS_IN_A_ROW && improves(side, index, step)) taken++;
    return taken > 0;
  };
  for (const step of STEPS) {
    for (const side of [1, 0]) {
      for (const index of powers[side].keys()) {
        stopIfCancelled(runtime);
        if (!advance(side, index, step)) advance(side, index, -step);
      }
    }
  }
  return powers;
}
