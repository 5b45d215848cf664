import { ANY_DETECTOR } from '../phrases';
import type { ModelSpec } from '../spec';

export const mahalanobis = {
  position: 8,
  label: 'Mahalanobis distance',
  sentence: 'Counts a row as strange when it is far from the centre, allowing for correlations.',
  guarantee: ANY_DETECTOR,
  fitted: true,
  type: 'detector',
} satisfies ModelSpec;
