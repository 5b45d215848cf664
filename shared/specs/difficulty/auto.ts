import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const auto = {
  position: 0,
  label: 'Automatic',
  sentence:
    'Tries several estimates of difficulty on the train rows. It favours small answers, and intervals that cover evenly.',
  guarantee: ANY_U,
  formula: 'Whichever does best on the train rows.',
  automatic: true,
} satisfies DifficultySpec;
