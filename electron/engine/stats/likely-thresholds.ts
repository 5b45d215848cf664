import { quantilesInPlace } from './select';

/** The middles of seven equally likely slices of a standard normal. */
const NORMAL_QUANTILES = [-1.465, -0.792, -0.366, 0, 0.366, 0.792, 1.465];

/**
 * Seven equally likely thresholds for a calibration sample like these scores, ascending. An average over them is
 * steadier than the figure at one rank, and it counts the cost of a jump in the scores just beyond that rank. Reorders
 * `scores`.
 */
export function likelyThresholds(scores: Float64Array, alpha: number): number[] {
  const spread = Math.sqrt((alpha * (1 - alpha)) / scores.length);
  return quantilesInPlace(
    scores,
    NORMAL_QUANTILES.map((z) => Math.min(1, Math.max(0, 1 - alpha + z * spread))),
  );
}
