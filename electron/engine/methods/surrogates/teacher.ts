import type { Analysis } from '#shared/analysis/schema';
import type { Sample } from '../../calibration/balancing';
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
import { type FoldModels, valuesPerRow } from '../cross-conformal/fold-models';
import { forEachRegressionRow } from '../cross-conformal/row-predictions';

/** Jackknife+ or CV+, fitted and scored on train rows alone. */
export interface Teacher {
  foldModels: FoldModels;
  sample: Required<Pick<Sample, 'scores' | 'folds'>>;
  /** The rows behind the sample. */
  rows: Rows;
}

/** What teaching reads of the settings. */
export type TeachingSettings = Pick<Analysis, 'task' | 'method' | 'surrogate' | 'alpha' | 'seed'>;

/** For each practice row, the place in the sample of the row i whose term is wanted. Without it, the whole answer is. */
type Partners = Int32Array | undefined;

interface Lesson {
  teacher: Teacher;
  lists: FoldLists;
  sortedScores: Float64Array;
  analysis: TeachingSettings;
  practice: Inputs;
  partners: Partners;
  rows: Rows;
  /** In shared memory, for all practice rows. */
  answers: Float64Array;
}

const LESSON_ROWS = 1024;

/** Two numbers a row: the middle of the interval or of row i's two terms, and the reach to either side. */
function teachIntervals(lesson: Lesson, block: QueryBlock, runtime: Runtime): void {
  const { teacher, lists, partners, answers, rows } = lesson;
  const { folds, scores } = teacher.sample;
  forEachRegressionRow(block, runtime, (place, predictions) => {
    const row = rows[place];
    if (partners) {
      const [prediction, u] = predictions.member(folds[partners[row]]);
      answers[2 * row] = prediction;
      answers[2 * row + 1] = scores[partners[row]] * u;
    } else {
      const [lower, upper] = [-predictions.term(lists, -1), predictions.term(lists, 1)];
      answers[2 * row] = (lower + upper) / 2;
      answers[2 * row + 1] = Math.max(0, upper - lower) / 2;
    }
  });
}

/**
 * Two numbers a class: the memberships, then the probabilities. With p the share of held-out scores that are as large
 * as the class's, its membership is p / (p + α): above a half inside the set. A plain yes or no would leave
 * calibration no way to widen or narrow a set.
 */
function teachSets(lesson: Lesson, block: QueryBlock, runtime: Runtime): void {
  const { teacher, lists, sortedScores, analysis, partners, answers, rows } = lesson;
  const { foldModels, sample } = teacher;
  const classCount = valuesPerRow(foldModels);
  const scoreRow = classScorer(classCount, analysis);
  const below = new Int32Array(classCount);
  const count = sortedScores.length;
  forEachRow(block, runtime, (place, { values, u }, offset) => {
    const row = rows[place];
    const first = 2 * classCount * row;
    const ask = (member: number, share: number, sorted: Float64Array, start: number, end: number): void => {
      const at = offset + member;
      const scores = scoreRow(values, at * classCount, u?.[at] ?? 1, row);
      for (let c = 0; c < classCount; c++) {
        below[c] += countBelow(sorted, lowestTie(scores[c]), start, end) - start;
        answers[first + classCount + c] += share * values[at * classCount + c];
      }
    };
    below.fill(0);
    if (partners) ask(sample.folds[partners[row]], 1, sortedScores, 0, count);
    else
      lists.folds.forEach((member, j) =>
        ask(member, 1 / lists.folds.length, lists.sorted, lists.starts[j], lists.starts[j + 1]),
      );
    for (let c = 0; c < classCount; c++) {
      const p = (count - below[c] + 0.5) / (count + 1);
      answers[first + c] = p / (p + analysis.alpha);
    }
  });
}

export const teachLesson: ParallelTask<Lesson, void> = {
  name: 'teach',
  run(lesson, runtime) {
    const {
      teacher: { foldModels },
      practice,
      rows,
    } = lesson;
    const teach = valuesPerRow(foldModels) > 1 ? teachSets : teachIntervals;
    teach(
      lesson,
      { task: lesson.analysis.task, foldModels, inputs: practice, rows, start: 0, end: rows.length },
      runtime,
    );
  },
};

/** What the teacher, pooled and bounded, says of `count` practice rows: row by row, on the scale that is fitted. */
export async function askTeacher(
  teacher: Teacher,
  practice: Inputs,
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
  const answers = sharedFloats(2 * count * valuesPerRow(teacher.foldModels));
  const shared = { teacher, analysis, practice, answers, ...inSharedMemory({ lists, sortedScores, partners }) };
  const everyRow = allRows(count);
  const lessons = blocks(count, LESSON_ROWS).map(({ start, end }) => ({
    ...shared,
    rows: everyRow.subarray(start, end),
  }));
  await runtime.map(teachLesson, lessons, 'Asking the teacher');
  return answers;
}
