import type { TaskName } from '#shared/analysis/schema';
import type { Step } from '#shared/bridge';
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

const DATA_KEYS = ['data', 'newData', 'import', 'target', 'outlierValue', 'filter', 'features'];

/** The step that holds the control for an analysis key. */
export function stepOfKey(key: string): Step {
  const [top] = key.split('.');
  if (top === 'report') return 'report';
  return DATA_KEYS.includes(top) ? 'data' : 'method';
}
