import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const quantileRange = {
  position: 6,
  label: 'Quantile range',
  sentence: 'Uses the gap between a fitted low and a fitted high quantile.',
  guarantee: ANY_U,
  formula: 'Q(1 − α/2) − Q(α/2), from two quantile models.',
  source: 'errors',
} satisfies DifficultySpec;
