import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const entropy = {
  position: 9,
  label: 'Entropy',
  sentence: 'Counts a row as hard when its probability is spread over many classes.',
  guarantee: ANY_U,
  formula: '−Σ p log p / log(number of classes). For classes only.',
  source: 'probabilities',
} satisfies DifficultySpec;
