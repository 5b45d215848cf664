import { count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_DETECTOR } from '../phrases';
import type { ModelSpec } from '../spec';

export const knn = {
  position: 7,
  label: 'Nearest neighbours',
  sentence: 'Counts a row as strange when even the nearest clean rows are far from it.',
  guarantee: ANY_DETECTOR,
  fitted: true,
  type: 'detector',
  options: { neighbours: option(count(1, 1000).default(10), { label: 'Neighbours' }) },
} satisfies ModelSpec;
