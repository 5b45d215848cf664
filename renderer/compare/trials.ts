import { conflictsOf } from '#shared/analysis/compatibility';
import type { Analysis, Settings } from '#shared/analysis/schema';
import type { Fix } from '#shared/problem';
import { VIEWS } from '#shared/tasks/views';

/** The task's trials that suit a run's settings. */
export function trialsOf(settings: Settings, ran: Analysis): Fix[] {
  const trials = VIEWS[ran.task].trials.of(ran);
  return trials.filter((trial) => !conflictsOf({ ...settings, ...trial.settings }).length);
}
