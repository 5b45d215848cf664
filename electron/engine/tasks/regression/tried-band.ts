import { likelyThresholds } from '../../stats/likely-thresholds';
import { allRows, placesByKey, type Rows } from '../../stats/rows';
import { countBelow, quantilesInPlace } from '../../stats/select';

/** Ends for rows that their models did not see. Without `u`, it is 1. */
export interface TriedBand {
  y: Float64Array;
  low: Float64Array;
  high: Float64Array;
  u?: Float64Array;
  /** The places in each fifth of the predictions. */
  fifths: Rows[];
}

/** With many rows at α = 0.1, a fifth covered 80% of the time adds 80% to a band's cost, and one at 88% adds 3%. */
const SHORTFALL_WEIGHT = 4;
/** Each fifth counts as if it had this many more misses, all at the target rate, so that a few by chance decide nothing. */
const PRIOR_MISSES = 4;

/** Rows with equal predictions stay together, so there may be fewer than five. */
export function fifthsOf(prediction: Float64Array): Rows[] {
  const edges = quantilesInPlace(prediction.slice(), [0.2, 0.4, 0.6, 0.8]);
  const keys = allRows(prediction.length).map((place) => countBelow(edges, prediction[place]));
  return placesByKey(keys, edges.length + 1).filter(({ length }) => length > 0);
}

/** Ends that cross count by their overlap, so that nothing is gained by leaving some rows no interval. */
function meanWidth({ low, high, u }: TriedBand, thresholds: number[], back?: (end: number) => number): number {
  let sum = 0;
  for (const threshold of thresholds) {
    for (let i = 0; i < low.length; i++) {
      const reach = u ? threshold * u[i] : threshold;
      sum += Math.abs(back ? back(high[i] + reach) - back(low[i] - reach) : high[i] - low[i] + 2 * reach);
    }
  }
  return sum / thresholds.length / low.length;
}

/**
 * The mean square of how far each fifth's share of misses exceeds α, in units of α. Squaring makes a small excess
 * cost little, and a large one more than the width that it saves.
 */
function shortfall(scores: Float64Array, fifths: Rows[], thresholds: number[], alpha: number): number {
  let sum = 0;
  for (const places of fifths) {
    let misses = 0;
    for (let i = 0; i < places.length; i++) misses += countBelow(thresholds, scores[places[i]]);
    const excess = (misses / thresholds.length + PRIOR_MISSES) / (alpha * places.length + PRIOR_MISSES) - 1;
    if (excess > 0) sum += places.length * excess ** 2;
  }
  return sum / scores.length;
}

/**
 * The mean width to expect once the band is calibrated, raised for any fifth of the predictions that it then covers too
 * seldom. Width alone would favour a band that gives up on the hardest rows, where it is cheapest to save. `back` maps
 * the ends to the target's own scale.
 */
export function bandCost(band: TriedBand, alpha: number, back?: (end: number) => number): number {
  const { y, low, high, u, fifths } = band;
  const scores = new Float64Array(y.length);
  for (let i = 0; i < y.length; i++) scores[i] = Math.max(low[i] - y[i], y[i] - high[i]) / (u ? u[i] : 1);
  const thresholds = likelyThresholds(scores.slice(), alpha);
  return meanWidth(band, thresholds, back) * (1 + SHORTFALL_WEIGHT * shortfall(scores, fifths, thresholds, alpha));
}
