import type { Analysis } from '#shared/analysis/schema';
import { type Balancing, slotOf } from '../../calibration/balancing';
import type { ParallelTask, Runtime } from '../../runtime';
import { countBelow } from '../../stats/select';
import { sharedFloats } from '../../stats/shared-arrays';
import { lowestTie } from '../../stats/ties';
import { classScorer, drawKeys } from '../../tasks/classification/class-scores';
import { emptySets, fillEmptySets, type Sets } from '../../tasks/classification/sets';
import { type Block, blocksOf, type FoldQuery, forEachRow } from './block';
import type { FoldLists } from './fold-lists';
import { valuesPerRow } from './fold-models';

/** A class is in the set if fewer than k held-out scores are below the score that their own fold's model gives it. */
function admits({ rank, threshold, folds, starts, sorted }: FoldLists, scores: Float64Array, first: number): boolean {
  // Mostly every model puts the class on the same side of the k-th score, and no list need be searched.
  let beyond = 0;
  for (let j = 0; j < folds.length; j++) beyond += +(lowestTie(scores[first + folds[j]]) > threshold);
  if (beyond === 0 || beyond === folds.length) return beyond === 0;
  let below = 0;
  for (let j = 0; j < folds.length && below < rank; j++) {
    below += countBelow(sorted, lowestTie(scores[first + folds[j]]), starts[j], starts[j + 1]) - starts[j];
  }
  return below < rank;
}

export const plusSetBlock: ParallelTask<Block<Sets>, void> = {
  name: 'plus-sets',
  run(block, runtime) {
    const { foldModels, inputs, rows, cells, balancings, answers, analysis } = block;
    const { size } = foldModels;
    const { classCount, probabilities, u: meanU } = answers[0];
    const scoreRow = classScorer(classCount, analysis);
    const keys = drawKeys(inputs, rows.subarray(block.start, block.end));
    const scores = new Float64Array(classCount * size);
    forEachRow(block, runtime, (place, { values, u }, offset) => {
      let sumU = 0;
      for (let fold = 0; fold < size; fold++) {
        const at = offset + fold;
        const own = scoreRow(values, at * classCount, u ? u[at] : 1, keys[place - block.start]);
        sumU += u ? u[at] : 1;
        for (let c = 0; c < classCount; c++) {
          scores[c * size + fold] = own[c];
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
  query: FoldQuery,
  cells: Int32Array,
  balancings: Balancing[],
  analysis: Analysis,
  runtime: Runtime,
): Promise<Sets[]> {
  const { length } = query.rows;
  const classCount = valuesPerRow(query.foldModels);
  const outputs = { probabilities: sharedFloats(length * classCount), u: sharedFloats(length) };
  const answers = balancings.map(() => emptySets(outputs, classCount));
  await runtime.map(plusSetBlock, blocksOf(query, cells, balancings, { answers, analysis }), 'Computing sets');
  return answers.map((sets) => fillEmptySets(sets, analysis));
}
