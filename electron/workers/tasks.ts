import type { Task } from '../engine/runtime';

/** Every task that a thread can be asked to run. */
export const TASKS: Task<never, unknown>[] = [];
