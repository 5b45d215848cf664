import type { TaskName } from '#shared/analysis/schema';
import { classification } from './classification/classification';
import { outliers } from './outliers/outliers';
import { risk } from './risk/risk';
import { regression } from './regression/regression';
import type { Task } from './task';

const TASKS: Record<TaskName, Task> = { regression, classification, outliers, risk };

export function taskOf({ task }: { task: TaskName }): Task {
  return TASKS[task];
}
