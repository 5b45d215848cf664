import type { Analysis } from '#shared/analysis/schema';
import type { Range } from '#shared/results/figures';
import { middleOf, type Middle } from '../../maths/simd/median';
import { sharedFloats } from '../../maths/shared-arrays';
import type { Runtime, Task } from '../../runtime';
import type { Balancing, Sample } from '../balancing';
import { emptyIntervals, EndWriter, type Intervals } from '../intervals';
import { onTargetScale } from '../transform';
import { blocksOf, forEachRow, type Block, type Question } from './block';
import { termSelector } from './fold-lists';

export const plusIntervalBlock: Task<Block<Intervals>, void> = {
  name: 'plus-intervals',
  run(block, runtime) {
    const { committee, cells, balancings, answers, analysis } = block;
    const select = termSelector(committee.size);
    const writers = answers.map((intervals) => new EndWriter(intervals, analysis));
    const middle = (values: Float64Array, offset: number): Middle =>
      middleOf(values.subarray(offset, offset + committee.size));
    forEachRow(block, runtime, (place, opinions, offset) => {
      const { median: centre, least, most } = middle(opinions.values, offset);
      const range: Range = [least, most];
      answers[0].prediction[place] = onTargetScale(centre, analysis.transform);
      answers[0].u[place] = opinions.u ? middle(opinions.u, offset).median : 1;
      balancings.forEach(({ lists, stratumOf }, index) => {
        const own = lists[stratumOf[cells[place]]];
        // The k-th largest of f − R·u is minus the k-th smallest of −f + R·u.
        const from = own ? -select(own, opinions, offset, -1, range) : -Infinity;
        const to = own ? select(own, opinions, offset, 1, range) : Infinity;
        writers[index].write(place, from, to, centre, centre);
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
