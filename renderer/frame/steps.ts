import type { TaskName } from '#shared/analysis/schema';
import type { Step } from '#shared/bridge';
import { addedByTasks } from '#shared/specs/catalogue';
import { fieldsOf } from '#shared/specs/option';
import { termsFor } from '#shared/wording/terms';

export const SETUP_STEPS: readonly Step[] = ['start', 'data', 'method'];

const TITLES = {
  start: 'Start',
  data: 'Data',
  method: 'Method',
  apply: 'Apply',
  compare: 'Compare',
  report: 'Report',
};
export function stepTitle(step: Step, task: TaskName): string {
  const { auditStep: coverage, step: results } = termsFor({ task });
  return { ...TITLES, coverage, results }[step];
}

/** The tasks' main settings stand beside the target. */
const OUTCOME_KEYS = fieldsOf(addedByTasks('settings')).flatMap(({ key, main }) => (main ? key : []));
const DATA_KEYS = ['data', 'newData', 'join', 'import', 'target', ...OUTCOME_KEYS, 'filter', 'features'];

/** The step that holds the control for an analysis key. */
export function stepOfKey(key: string): Step {
  const [top] = key.split('.');
  if (top === 'report') return 'report';
  return DATA_KEYS.includes(top) ? 'data' : 'method';
}
