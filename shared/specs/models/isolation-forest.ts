import { count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_DETECTOR } from '../phrases';
import type { ModelSpec } from '../spec';

export const isolationForest = {
  position: 6,
  label: 'Isolation forest',
  sentence: 'Counts a row as strange when a few random cuts set it apart.',
  guarantee: ANY_DETECTOR,
  fitted: true,
  type: 'detector',
  options: { trees: option(count(1, 10_000).default(100), { label: 'Trees' }) },
} satisfies ModelSpec;
