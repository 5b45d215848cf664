import type { DifficultySpec } from '../spec';

export const none = {
  position: 1,
  label: 'None',
  sentence: 'Treats every row as equally hard.',
  guarantee: 'The guarantee holds on average, but hard rows are missed more often than easy ones.',
  formula: '1.',
} satisfies DifficultySpec;
