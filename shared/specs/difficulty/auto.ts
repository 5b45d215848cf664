import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const auto = {
  position: 0,
  label: 'Automatic',
  sentence: 'Tries several estimates of difficulty on the train rows and keeps the tightest.',
  guarantee: ANY_U,
  formula: 'Whichever is tightest on the train rows.',
  automatic: true,
} satisfies DifficultySpec;
