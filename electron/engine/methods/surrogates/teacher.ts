import type { Analysis } from '#shared/analysis/schema';
import type { Inputs } from '../../data/inputs';
import { blocks, type ParallelTask, type Runtime } from '../../runtime';
import { thresholdRank } from '../../stats/rank';
import { allRows, type Rows } from '../../stats/rows';
import { countBelow } from '../../stats/select';
import { sharedFloats } from '../../stats/shared-arrays';
import { lowestTie } from '../../stats/ties';
import { inSharedMemory } from '../../stats/typed-data';
import { classScorer } from '../../tasks/classification/class-scores';
import { forEachRow, type QueryBlock } from '../cross-conformal/block';
import { type FoldLists, foldListsOf } from '../cross-conformal/fold-lists';
import { valuesPerRow } from '../cross-conformal/fold-models';
import { forEachRegressionRow } from '../cross-conformal/row-predictions';
import type { Teacher } from '../method';

/** The settings that training a surrogate reads. */
export type TeachingSettings = Pick<Analysis, 'task' | 'method' | 'surrogate' | 'alpha' | 'seed'>;

/**
 * For a pairwise surrogate: the row i of the teacher's sample that each row of the transfer set is paired with. The
 * target is then row i's term, f₋ᵢ(x) ± Rᵢ. A direct surrogate has none, and learns the teacher's whole answer.
 */
type Partners = Int32Array | undefined;

interface TargetBlock {
  teacher: Teacher;
  lists: FoldLists;
  sortedScores: Float64Array;
  analysis: TeachingSettings;
  transferSet: Inputs;
  partners: Partners;
  rows: Rows;
  /** In shared memory, for the whole transfer set. */
  targets: Float64Array;
}

const BLOCK_ROWS = 1024;

/** Two targets for each row: the midpoint and the half-width, of the interval or of row i's two terms. */
function writeIntervalTargets(work: TargetBlock, block: QueryBlock, runtime: Runtime): void {
  const { teacher, lists, partners, targets, rows } = work;
  const { folds, scores } = teacher.sample;
  forEachRegressionRow(block, runtime, (place, predictions) => {
    const row = rows[place];
    if (partners) {
      const [prediction, u] = predictions.ofFold(folds[partners[row]]);
      targets[2 * row] = prediction;
      targets[2 * row + 1] = scores[partners[row]] * u;
    } else {
      const [lower, upper] = [-predictions.term(lists, -1), predictions.term(lists, 1)];
      targets[2 * row] = (lower + upper) / 2;
      targets[2 * row + 1] = Math.max(0, upper - lower) / 2;
    }
  });
}

/**
 * Two targets for each class: first the memberships, then the probabilities. With p the share of held-out scores that
 * are at least the class's, its membership is p / (p + α), which is above a half inside the set. A plain yes or no
 * would leave calibration no way to widen or narrow a set.
 */
function writeSetTargets(work: TargetBlock, block: QueryBlock, runtime: Runtime): void {
  const { teacher, lists, sortedScores, analysis, partners, targets, rows } = work;
  const { foldModels, sample } = teacher;
  const classCount = valuesPerRow(foldModels);
  const scoreRow = classScorer(classCount, analysis);
  const below = new Int32Array(classCount);
  const count = sortedScores.length;
  forEachRow(block, runtime, (place, { values, u }, offset) => {
    const row = rows[place];
    const first = 2 * classCount * row;
    const addFold = (fold: number, share: number, sorted: Float64Array, start: number, end: number): void => {
      const at = offset + fold;
      const scores = scoreRow(values, at * classCount, u?.[at] ?? 1, row);
      for (let c = 0; c < classCount; c++) {
        below[c] += countBelow(sorted, lowestTie(scores[c]), start, end) - start;
        targets[first + classCount + c] += share * values[at * classCount + c];
      }
    };
    below.fill(0);
    if (partners) addFold(sample.folds[partners[row]], 1, sortedScores, 0, count);
    else
      lists.folds.forEach((fold, j) =>
        addFold(fold, 1 / lists.folds.length, lists.sorted, lists.starts[j], lists.starts[j + 1]),
      );
    for (let c = 0; c < classCount; c++) {
      const p = (count - below[c] + 0.5) / (count + 1);
      targets[first + c] = p / (p + analysis.alpha);
    }
  });
}

export const teacherTargetBlock: ParallelTask<TargetBlock, void> = {
  name: 'teach',
  run(work, runtime) {
    const {
      teacher: { foldModels },
      transferSet,
      rows,
    } = work;
    const write = valuesPerRow(foldModels) > 1 ? writeSetTargets : writeIntervalTargets;
    write(
      work,
      { task: work.analysis.task, foldModels, inputs: transferSet, rows, start: 0, end: rows.length },
      runtime,
    );
  },
};

/**
 * The network's training targets for the `count` rows of the transfer set, row by row and on the fitted scale. The
 * teacher is not balanced, and must have enough rows to be bounded.
 */
export async function teacherTargets(
  teacher: Teacher,
  transferSet: Inputs,
  count: number,
  partners: Partners,
  analysis: TeachingSettings,
  runtime: Runtime,
): Promise<Float64Array> {
  const { scores } = teacher.sample;
  const sortedScores = scores.toSorted();
  const rank = thresholdRank(scores.length, analysis.alpha);
  const lists = foldListsOf(
    { members: allRows(scores.length), rank, threshold: sortedScores[rank - 1] },
    teacher.sample,
  )!;
  const targets = sharedFloats(2 * count * valuesPerRow(teacher.foldModels));
  const shared = { teacher, analysis, transferSet, targets, ...inSharedMemory({ lists, sortedScores, partners }) };
  const everyRow = allRows(count);
  const parts = blocks(count, BLOCK_ROWS).map(({ start, end }) => ({
    ...shared,
    rows: everyRow.subarray(start, end),
  }));
  await runtime.map(teacherTargetBlock, parts, 'Asking the teacher');
  return targets;
}
