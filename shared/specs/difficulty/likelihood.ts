import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const likelihood = {
  position: 3,
  label: 'Learned spread',
  sentence: 'Fits a second model that predicts how large the error will be.',
  guarantee: ANY_U,
  formula: 'σ(x), from a second model fitted to the errors by Gaussian maximum likelihood. A good first choice.',
  source: 'errors',
} satisfies DifficultySpec;
