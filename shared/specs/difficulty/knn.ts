import { count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const knn = {
  position: 5,
  label: 'Nearest neighbours',
  sentence: 'Uses the errors of the most similar train rows.',
  guarantee: ANY_U,
  formula: 'The root mean square error of the train rows nearest to x.',
  source: 'errors',
  options: { neighbours: option(count(2, 1000).default(50), { label: 'Neighbours' }) },
} satisfies DifficultySpec;
