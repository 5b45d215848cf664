import type { Analysis } from '#shared/analysis/schema';
import type { DecisionFigures, IntervalFigures } from '#shared/results/figures';
import type { Intervals } from '../conformal/intervals';
import { quantilesInPlace } from '../maths/select';
import { ratio, SPREAD } from '../maths/summaries';
import type { Rows } from '../table/rows';
import type { Judgement } from './judgement';

function decisionFigures(
  { lower, upper }: Intervals,
  { covered }: Judgement,
  y: Float64Array,
  places: Rows,
  threshold: number,
): DecisionFigures {
  let below = 0;
  let above = 0;
  const rows = [0, 0];
  const hits = [0, 0];
  for (const place of places) {
    if (upper[place] < threshold) below++;
    else if (lower[place] >= threshold) above++;
    const side = Number(y[place] >= threshold);
    rows[side]++;
    hits[side] += covered[place];
  }
  return {
    below: ratio(below, places.length),
    across: ratio(places.length - below - above, places.length),
    above: ratio(above, places.length),
    coverageBelow: ratio(hits[0], rows[0]),
    coverageAbove: ratio(hits[1], rows[1]),
    rowsBelow: rows[0],
    rowsAbove: rows[1],
  };
}

/** `places` are bounded rows with an outcome. `noModelPrediction` is the one value predicted for everyone. */
export function intervalFigures(
  intervals: Intervals,
  judgement: Judgement,
  y: Float64Array,
  places: Rows,
  noModelPrediction: number,
  { alpha, decisionThreshold }: Analysis,
): Partial<IntervalFigures> {
  const { prediction, lower, upper } = intervals;
  const { length } = places;
  const widths = new Float64Array(length);
  let missedAbove = 0;
  let missedBelow = 0;
  let missedBy = 0;
  let width = 0;
  let error = 0;
  let noModelError = 0;
  let predicted = 0;
  let observed = 0;
  for (let i = 0; i < length; i++) {
    const place = places[i];
    const outcome = y[place];
    width += widths[i] = judgement.sizes[place];
    if (outcome > upper[place]) {
      missedAbove++;
      missedBy += outcome - upper[place];
    } else if (outcome < lower[place]) {
      missedBelow++;
      missedBy += lower[place] - outcome;
    }
    error += Math.abs(outcome - prediction[place]);
    noModelError += Math.abs(outcome - noModelPrediction);
    predicted += prediction[place];
    observed += outcome;
  }
  const widthPercentiles = length > 0 ? quantilesInPlace(widths, SPREAD) : null;
  return {
    meanWidth: ratio(width, length),
    medianWidth: widthPercentiles?.[SPREAD.indexOf(0.5)] ?? null,
    widthPercentiles,
    missedAbove,
    missedBelow,
    winkler: ratio(width + (2 / alpha) * missedBy, length),
    mae: ratio(error, length),
    noModelMae: ratio(noModelError, length),
    meanPredicted: ratio(predicted, length),
    meanObserved: ratio(observed, length),
    ...(decisionThreshold !== undefined && {
      decisions: decisionFigures(intervals, judgement, y, places, decisionThreshold),
    }),
  };
}
