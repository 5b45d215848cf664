import { count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_MODEL } from '../phrases';
import type { ModelSpec } from '../spec';
import { TREE_OPTIONS } from './tree-options';

export const forest = {
  position: 2,
  label: 'Random forest',
  sentence: 'Averages many deep trees, each grown on a resample of the rows.',
  guarantee: ANY_MODEL,
  fitted: true,
  type: 'predictor',
  bagged: true,
  options: { trees: option(count(2, 10_000).default(200), { label: 'Trees' }), ...TREE_OPTIONS },
} satisfies ModelSpec;
