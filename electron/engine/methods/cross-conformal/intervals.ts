import type { Analysis } from '#shared/analysis/schema';
import { sharedFloats } from '../../stats/shared-arrays';
import type { Runtime, Task } from '../../runtime';
import type { Balancing, Sample } from '../../calibration/balancing';
import { emptyIntervals, EndWriter, type Intervals } from '../../tasks/regression/intervals';
import { onTargetScale } from '../../data/transform';
import { blocksOf, type Block, type Question } from './block';
import { forEachPoll } from './row-predictions';

export const plusIntervalBlock: Task<Block<Intervals>, void> = {
  name: 'plus-intervals',
  run(block, runtime) {
    const { cells, balancings, answers, analysis } = block;
    const writers = answers.map((intervals) => new EndWriter(intervals, analysis));
    forEachPoll(block, runtime, (place, poll) => {
      const [centre, u] = poll.medians();
      answers[0].prediction[place] = onTargetScale(centre, analysis.transform);
      answers[0].u[place] = u;
      balancings.forEach(({ lists, stratumOf }, index) => {
        const own = lists[stratumOf[cells[place]]];
        // The k-th largest of f − R·u is minus the k-th smallest of −f + R·u.
        const from = own ? -poll.term(own, -1) : -Infinity;
        const to = own ? poll.term(own, 1) : Infinity;
        writers[index].write(place, from, to, centre);
      });
    });
  },
};

/** Jackknife+ and CV+ intervals (Barber, Candès, Ramdas and Tibshirani 2021), under each of the balancings. */
export async function plusIntervals(
  question: Question,
  cells: Int32Array,
  sample: Sample,
  balancings: Balancing[],
  analysis: Analysis,
  runtime: Runtime,
): Promise<Intervals[]> {
  const [prediction, u] = [0, 1].map(() => sharedFloats(question.rows.length));
  const answers = balancings.map(() => emptyIntervals(prediction, u));
  const work = blocksOf(question, cells, sample, balancings, { answers, analysis });
  await runtime.map(plusIntervalBlock, work, 'Computing intervals');
  return answers;
}
