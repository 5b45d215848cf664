import type { TaskName } from '#shared/analysis/schema';
import { classification } from './classification/classification';
import { outliers } from './outliers/outliers';
import { regression } from './regression/regression';
import type { Task } from './task';

export const TASKS: Record<TaskName, Task> = { regression, classification, outliers };

export function taskOf({ task }: { task: TaskName }): Task {
  return TASKS[task];
}
