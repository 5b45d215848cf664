import { COVERAGE_TERMS } from '../coverage/terms';
import type { Terms } from '../terms';

export const RISK_TERMS: Terms = {
  ...COVERAGE_TERMS,
  answers: 'flags',
  step: 'Cut-off',
  rateHint: 'Of the test rows that the promise is about, the share whose flag was right.',
  unbounded: 'there is no cut-off',
  size: 'alerts',
  cost: { figure: 'unbounded', isSize: false, measured: () => false },
  output: 'the score',
  outputHeading: 'Score',
};
