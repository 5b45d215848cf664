import type { Terms } from '../terms';

/** The words that intervals and sets share. */
export const COVERAGE_TERMS = {
  audited: 'coverage',
  rate: 'coverage',
  theRate: 'coverage',
  rateHint: 'The share of test rows whose answer held the true outcome.',
  rateAxis: 'Coverage',
  rateHeading: 'Covered',
  flipped: false,
  worst: 'lowest',
  weakest: 'Weakest group',
  goal: 'target',
  fails: 'falls short of',
  misses: 'misses',
  testRow: 'test row',
  outcome: 'outcome',
  anOutcome: 'an outcome',
  model: 'model',
  outputHeading: 'Prediction (f)',
} satisfies Partial<Terms>;
