import { tryDifficultyTask } from '../engine/tasks/regression/try-difficulty';
import { hiddenGroupTask } from '../engine/diagnostics/hidden-groups/search';
import { fitMember } from '../engine/methods/cross-conformal/fit-fold-models';
import { plusIntervalBlock } from '../engine/methods/cross-conformal/intervals';
import { plusSetBlock } from '../engine/methods/cross-conformal/sets';
import { teachLesson } from '../engine/methods/surrogates/teacher';
import { fitBootstrapMember } from '../engine/difficulty/ensemble';
import { fitModelOrUTask } from '../engine/tasks/regression/regressor';
import { growForestBatch } from '../engine/learners/forest';
import { fitAndTryTask, fitModelTask, tryModelTask } from '../engine/learners/model';
import { predictBlock } from '../engine/methods/predict';
import type { Task } from '../engine/runtime';
import { writePieceTask } from '../io/csv/write-piece';
import { readPieceTask } from '../io/table/read-piece';
import { reportTask } from '../report/report-task';

/** Every task that a thread can be asked to run. */
export const TASKS: Task<never, unknown>[] = [
  readPieceTask,
  writePieceTask,
  fitModelTask,
  tryModelTask,
  fitAndTryTask,
  fitModelOrUTask,
  growForestBatch,
  fitBootstrapMember,
  tryDifficultyTask,
  fitMember,
  plusIntervalBlock,
  plusSetBlock,
  teachLesson,
  predictBlock,
  hiddenGroupTask,
  reportTask,
];
