import type { Analysis } from '#shared/analysis/schema';
import { countBelow } from '../../stats/select';
import { sharedFloats } from '../../stats/shared-arrays';
import type { Runtime, Task } from '../../runtime';
import { slotOf, type Balancing, type Sample } from '../../calibration/balancing';
import { classScorer, drawKeys } from '../../tasks/classification/class-scores';
import { lowestTie } from '../../tasks/regression/rounding';
import { emptySets, fillEmptySets, type Sets } from '../../tasks/classification/sets';
import { blocksOf, forEachRow, type Block, type Question } from './block';
import { valuesPerOpinion } from './fold-models';
import type { FoldLists } from './fold-lists';

/** A class is in the set while fewer than k held-out scores are below its score under their own member. */
function admits({ rank, folds, starts, sorted }: FoldLists, scores: Float64Array, first: number): boolean {
  let below = 0;
  for (let j = 0; j < folds.length && below < rank; j++) {
    below += countBelow(sorted, lowestTie(scores[first + folds[j]]), starts[j], starts[j + 1]) - starts[j];
  }
  return below < rank;
}

export const plusSetBlock: Task<Block<Sets>, void> = {
  name: 'plus-sets',
  run(block, runtime) {
    const { committee, inputs, rows, cells, balancings, answers, analysis } = block;
    const { size } = committee;
    const { classCount, probabilities, u: meanU } = answers[0];
    const scoreRow = classScorer(classCount, analysis);
    const keys = drawKeys(inputs, rows.subarray(block.start, block.end));
    const scores = new Float64Array(classCount * size);
    forEachRow(block, runtime, (place, { values, u }, offset) => {
      let sumU = 0;
      for (let member = 0; member < size; member++) {
        const at = offset + member;
        const own = scoreRow(values, at * classCount, u ? u[at] : 1, keys[place - block.start]);
        sumU += u ? u[at] : 1;
        for (let c = 0; c < classCount; c++) {
          scores[c * size + member] = own[c];
          probabilities[place * classCount + c] += values[at * classCount + c] / size;
        }
      }
      meanU[place] = sumU / size;
      balancings.forEach((balancing, index) => {
        for (let c = 0; c < classCount; c++) {
          const own = balancing.lists[balancing.stratumOf[slotOf(balancing, cells[place], c)]];
          answers[index].members[place * classCount + c] = Number(!own || admits(own, scores, c * size));
        }
      });
    });
  },
};

/** CV+ and Jackknife+ sets (Romano, Sesia and Candès 2020), under each of the balancings. */
export async function plusSets(
  question: Question,
  cells: Int32Array,
  sample: Sample,
  balancings: Balancing[],
  analysis: Analysis,
  runtime: Runtime,
): Promise<Sets[]> {
  const { length } = question.rows;
  const classCount = valuesPerOpinion(question.committee);
  const beliefs = { probabilities: sharedFloats(length * classCount), u: sharedFloats(length) };
  const answers = balancings.map(() => emptySets(beliefs, classCount));
  await runtime.map(
    plusSetBlock,
    blocksOf(question, cells, sample, balancings, { answers, analysis }),
    'Computing sets',
  );
  return answers.map((sets) => fillEmptySets(sets, analysis));
}
