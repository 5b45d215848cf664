import type { Analysis } from '#shared/analysis/schema';
import type { Balancing } from '../../calibration/balancing';
import { onTargetScale } from '../../data/transform';
import type { ParallelTask, Runtime } from '../../runtime';
import { sharedFloats } from '../../stats/shared-arrays';
import { emptyIntervals, EndWriter, type Intervals } from '../../tasks/regression/intervals';
import { type Block, blocksOf, type FoldQuery } from './block';
import { forEachRegressionRow } from './row-predictions';

export const plusIntervalBlock: ParallelTask<Block<Intervals>, void> = {
  name: 'plus-intervals',
  run(block, runtime) {
    const { cells, balancings, answers, analysis } = block;
    const writers = answers.map((intervals) => new EndWriter(intervals, analysis));
    forEachRegressionRow(block, runtime, (place, predictions) => {
      const [centre, u] = predictions.medians();
      answers[0].prediction[place] = onTargetScale(centre, analysis.transform);
      answers[0].u[place] = u;
      balancings.forEach(({ lists, stratumOf }, index) => {
        const own = lists[stratumOf[cells[place]]];
        // The k-th largest of f − R·u is minus the k-th smallest of −f + R·u.
        const from = own ? -predictions.term(own, -1) : -Infinity;
        const to = own ? predictions.term(own, 1) : Infinity;
        writers[index].write(place, from, to, centre);
      });
    });
  },
};

/** Jackknife+ and CV+ intervals (Barber, Candès, Ramdas and Tibshirani 2021), under each of the balancings. */
export async function plusIntervals(
  query: FoldQuery,
  cells: Int32Array,
  balancings: Balancing[],
  analysis: Analysis,
  runtime: Runtime,
): Promise<Intervals[]> {
  const [prediction, u] = [0, 1].map(() => sharedFloats(query.rows.length));
  const answers = balancings.map(() => emptyIntervals(prediction, u));
  const work = blocksOf(query, cells, balancings, { answers, analysis });
  await runtime.map(plusIntervalBlock, work, 'Computing intervals');
  return answers;
}
