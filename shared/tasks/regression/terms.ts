import { COVERAGE_TERMS } from '../coverage/terms';
import type { Terms } from '../terms';

export const INTERVAL_TERMS: Terms = {
  ...COVERAGE_TERMS,
  answers: 'intervals',
  step: 'Intervals',
  unbounded: 'the intervals have no ends',
  size: 'width',
  cost: { figure: 'meanWidth', isSize: true },
  output: 'the prediction',
};
