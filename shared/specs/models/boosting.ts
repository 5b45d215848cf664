import * as z from 'zod';
import { count, portion } from '../../analysis/fields';
import { option } from '../option';
import { ANY_MODEL } from '../phrases';
import type { ModelSpec } from '../spec';
import { TREE_OPTIONS } from './tree-options';

export const boosting = {
  position: 1,
  label: 'Boosted trees',
  sentence: 'Grows many small trees, each correcting those before it.',
  guarantee: ANY_MODEL,
  fitted: true,
  type: 'predictor',
  quantiles: true,
  options: {
    trees: option(count(1, 10_000).default(500).describe('The most trees to grow.'), { label: 'Trees' }),
    leaves: option(count(2, 1024).default(15).describe('The most leaves in a tree.'), { label: 'Leaves in a tree' }),
    learningRate: option(portion.default(0.05), { label: 'Learning rate' }),
    earlyStopping: option(z.boolean().default(true), { label: 'Stop once more trees no longer help', ticked: true }),
    rowShare: option(portion.optional().describe('The share of rows that each tree is grown on. Default 1.'), {
      label: 'Rows per tree',
      absent: '100',
      percent: true,
    }),
    loss: option(z.enum(['squared', 'absolute']).optional(), {
      label: 'Predict the median, not the mean',
      ticked: 'absolute',
      shown: ({ task }) => Boolean(task.intervals),
    }),
    ...TREE_OPTIONS,
  },
} satisfies ModelSpec;
