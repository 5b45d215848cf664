import { quantilesInPlace } from '../../stats/select';

/** The middles of seven equally likely slices of a standard normal. */
const LUCK = [-1.465, -0.792, -0.366, 0, 0.366, 0.792, 1.465];

/**
 * The thresholds that a calibration sample like these scores might give, from lucky to unlucky. An average over them is
 * steadier than the figure at one rank, and it counts the cost of a cliff just beyond that rank. Reorders `scores`.
 */
export function likelyThresholds(scores: Float64Array, alpha: number): number[] {
  const spread = Math.sqrt((alpha * (1 - alpha)) / scores.length);
  return quantilesInPlace(
    scores,
    LUCK.map((z) => Math.min(1, Math.max(0, 1 - alpha + z * spread))),
  );
}

/** Ends for rows that their models did not see. Without `u`, it is 1. */
export interface TriedBand {
  y: Float64Array;
  low: Float64Array;
  high: Float64Array;
  u?: Float64Array;
}

/**
 * The mean width to expect once the band is calibrated, after `back` maps its ends to the target's own scale. Ends that
 * cross count by their overlap, so that nothing is gained by leaving some rows no interval.
 */
export function expectedWidth({ y, low, high, u }: TriedBand, alpha: number, back?: (end: number) => number): number {
  const scores = new Float64Array(y.length);
  for (let i = 0; i < y.length; i++) scores[i] = Math.max(low[i] - y[i], y[i] - high[i]) / (u ? u[i] : 1);
  const thresholds = likelyThresholds(scores, alpha);
  let sum = 0;
  for (const threshold of thresholds) {
    for (let i = 0; i < y.length; i++) {
      const reach = u ? threshold * u[i] : threshold;
      sum += Math.abs(back ? back(high[i] + reach) - back(low[i] - reach) : high[i] - low[i] + 2 * reach);
    }
  }
  return sum / thresholds.length / y.length;
}
