import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const margin = {
  position: 10,
  label: 'Margin',
  sentence: 'Counts a row as hard when its two likeliest classes are close.',
  guarantee: ANY_U,
  formula: '1 − (p₁ − p₂), from the two largest probabilities. For classes only.',
  source: 'probabilities',
} satisfies DifficultySpec;
