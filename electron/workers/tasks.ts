import type { Task } from '../engine/runtime';
import { writePieceTask } from '../io/csv/write-piece';
import { readPieceTask } from '../io/table/read-piece';

/** Every task that a thread can be asked to run. */
export const TASKS: Task<never, unknown>[] = [readPieceTask, writePieceTask];
