import type { Analysis } from '#shared/analysis/schema';
import type { Answers } from '../conformal/answers';
import { type Balancing, type Sample, slotThresholds } from '../calibration/balancing';
import { flagOutliers } from '../tasks/outliers/flags';
import { bandScore, givenIntervals } from '../tasks/regression/intervals';
import { plusIntervals } from '../methods/cross-conformal/intervals';
import { plusSets } from '../methods/cross-conformal/sets';
import { setScore } from '../tasks/classification/sets';
import type { Runtime } from '../runtime';
import type { Outputs, ScorableOutputs } from '../methods/predict';

/** How strange each outcome is, given the outputs. `y` is aligned with them, on the target's scale. */
export function scoresOf(outputs: ScorableOutputs, y: Float64Array, analysis: Analysis): Float64Array {
  switch (outputs.kind) {
    case 'band':
      return bandScore.scores(outputs, y, analysis.transform);
    case 'beliefs':
      return setScore.scores(outputs, y, analysis);
    case 'scores':
      return outputs.scores;
  }
}

/** The inverse: every outcome that is no stranger than its threshold allows, under each of the balancings. */
export async function answersOf(
  outputs: Outputs,
  cells: Int32Array,
  sample: Sample,
  balancings: Balancing[],
  analysis: Analysis,
  runtime: Runtime,
): Promise<Answers[]> {
  switch (outputs.kind) {
    case 'band':
      return balancings.map((balancing) =>
        analysis.method.kind === 'as-given'
          ? givenIntervals(outputs)
          : bandScore.intervals(outputs, cells, slotThresholds(balancing), analysis),
      );
    case 'beliefs':
      return balancings.map((balancing) => setScore.sets(outputs, cells, balancing, analysis));
    case 'scores':
      return balancings.map((balancing) => flagOutliers(outputs.scores, cells, sample, balancing, analysis));
    case 'question': {
      const answer = analysis.task === 'regression' ? plusIntervals : plusSets;
      return answer(outputs, cells, sample, balancings, analysis, runtime);
    }
  }
}
