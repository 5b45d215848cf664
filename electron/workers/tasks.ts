import { hiddenGroupTask } from '../engine/diagnostics/hidden-groups/search';
import { fitBootstrapMember } from '../engine/difficulty/ensemble';
import { growForestBatch } from '../engine/learners/forest';
import { fitAndTryTask, fitModelTask, tryModelTask } from '../engine/learners/model';
import { fitFoldModel } from '../engine/methods/cross-conformal/fit-fold-models';
import { plusIntervalBlock } from '../engine/methods/cross-conformal/intervals';
import { plusSetBlock } from '../engine/methods/cross-conformal/sets';
import { predictBlock } from '../engine/methods/split';
import { surrogateBlock } from '../engine/methods/surrogates/surrogate-method';
import { teacherTargetBlock } from '../engine/methods/surrogates/teacher';
import type { ParallelTask } from '../engine/runtime';
import { fitModelOrUTask } from '../engine/tasks/regression/regressor';
import { tryDifficultyTask } from '../engine/tasks/regression/try-difficulty';
import { writePieceTask } from '../io/csv/write-piece';
import { readPieceTask } from '../io/table/read-piece';
import { reportTask } from '../report/report-task';

/** Every task that a thread can be asked to run. */
export const PARALLEL_TASKS: ParallelTask<never, unknown>[] = [
  readPieceTask,
  writePieceTask,
  fitModelTask,
  tryModelTask,
  fitAndTryTask,
  fitModelOrUTask,
  growForestBatch,
  fitBootstrapMember,
  tryDifficultyTask,
  fitFoldModel,
  plusIntervalBlock,
  plusSetBlock,
  teacherTargetBlock,
  predictBlock,
  surrogateBlock,
  hiddenGroupTask,
  reportTask,
];
