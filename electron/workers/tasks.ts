import { tryDifficultyTask } from '../engine/auto/try-difficulty';
import { hiddenGroupTask } from '../engine/audit/hidden-groups';
import { fitMember } from '../engine/conformal/plus/fit-committee';
import { plusIntervalBlock } from '../engine/conformal/plus/plus-intervals';
import { plusSetBlock } from '../engine/conformal/plus/plus-sets';
import { teachLesson } from '../engine/conformal/surrogates/teacher';
import { fitBootstrapMember } from '../engine/difficulty/ensemble';
import { fitModelOrUTask } from '../engine/fit/regressor';
import { growForestBatch } from '../engine/models/forest';
import { fitAndTryTask, fitModelTask, tryModelTask } from '../engine/models/model';
import { predictBlock } from '../engine/pipeline/outputs';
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
