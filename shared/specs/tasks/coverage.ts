import type { TaskSpec } from '../spec';

export const OUTCOME = {
  label: 'Outcome',
  hint: 'The column that holds the true value.',
  role: { label: 'Outcome', sentence: 'The true value.' },
};

export const ANY_MODEL_COVERS = 'Not that the model is good: a worthless one reaches the same coverage by being vague.';

/** What the tasks that cover a true outcome have in common. */
export const COVERAGE = {
  modelType: 'predictor',
  crossConformal: true,
  goal: () => ({ label: 'Target coverage', hint: 'How often the answer should hold the true value', complement: true }),
  newRows: 'Rows to answer for',
  subjects: 'New rows',
} satisfies Partial<TaskSpec>;
