import { likelyThresholds } from '../../stats/likely-thresholds';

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
