import { COVERAGE_TERMS } from '../coverage/terms';
import type { Terms } from '../terms';

export const SET_TERMS: Terms = {
  ...COVERAGE_TERMS,
  answers: 'sets',
  step: 'Sets',
  unbounded: 'the true class is never ruled out',
  size: 'set size',
  cost: { figure: 'meanSetSize', isSize: true },
  output: "the likeliest class's probability",
};
