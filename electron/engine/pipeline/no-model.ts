import type { Analysis } from '#shared/analysis/schema';
import type { NoModelFigures } from '../audit/audit';
import { sizesOf } from '../audit/judgement';
import { balance, slotThresholds, stratumAt, type Sample } from '../calibration/balancing';
import { bandScore } from '../tasks/regression/intervals';
import { lowestTie } from '../tasks/regression/rounding';
import { SCALES, toFittedScale } from '../data/transform';
import { quantilesInPlace } from '../stats/select';
import type { Runtime } from '../runtime';
import type { GroupIndex } from '../data/grouping';
import { allRows, gather, type Rows } from '../stats/rows';

/** The baseline that any model must beat: the same guess for everyone, calibrated in the same way. */
export interface NoModel {
  /** The median outcome on the fitted scale, or each class's share. */
  guess: number[];
  sample: Sample;
}

/** Guesses from the outcomes of `rows`. `sample` is the model's own, and `sampleY` its outcomes. */
export function fitNoModel(
  y: Float64Array,
  rows: Rows,
  sample: Omit<Sample, 'scores'>,
  sampleY: Float64Array,
  classCount: number,
  { transform }: Analysis,
): NoModel {
  if (classCount > 0) {
    const counts = new Array<number>(classCount).fill(0);
    for (const row of rows) counts[y[row]]++;
    const guess = counts.map((count) => count / rows.length);
    return { guess, sample: { ...sample, scores: sampleY.map((c) => 1 - guess[c]) } };
  }
  const median = SCALES[transform].forward(quantilesInPlace(gather(y, rows), [0.5])[0]);
  const scores = toFittedScale(sampleY, transform).slice();
  for (let i = 0; i < scores.length; i++) scores[i] = Math.abs(scores[i] - median);
  return { guess: [median], sample: { ...sample, scores } };
}

/** Its prediction, and the width or set size that it needs in each cell. */
export function noModelFigures(
  { guess, sample }: NoModel,
  index: GroupIndex,
  analysis: Analysis,
  runtime: Runtime,
): NoModelFigures {
  const balancing = balance(sample, index, guess.length, analysis, runtime);
  const cells = allRows(index.cells.length);
  if (analysis.task === 'classification') {
    const admitted = (cell: number): number[] =>
      guess.filter((share, c) => lowestTie(1 - share) <= stratumAt(balancing, cell, c).threshold);
    const least = Number(analysis.method.neverEmpty ?? false);
    return { prediction: NaN, sizes: Float64Array.from(cells, (cell) => Math.max(least, admitted(cell).length)) };
  }
  const centre = new Float64Array(cells.length).fill(guess[0]);
  const band = { prediction: centre, low: centre, high: centre, u: new Float64Array(cells.length).fill(1) };
  const intervals = bandScore.intervals(band, cells, slotThresholds(balancing), analysis);
  return { prediction: intervals.prediction[0], sizes: sizesOf(intervals) };
}
