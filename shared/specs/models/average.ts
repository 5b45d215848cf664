import * as z from 'zod';
import { option, unionOf } from '../option';
import { ANY_MODEL } from '../phrases';
import type { ModelSpec } from '../spec';
import { boosting } from './boosting';
import { forest } from './forest';
import { linear } from './linear';

const MEMBERS = { boosting, forest, linear };

export const average = {
  position: 4,
  label: 'Average of models',
  sentence: 'Fits several models and averages what they say.',
  guarantee: ANY_MODEL,
  fitted: true,
  type: 'predictor',
  quantiles: true,
  options: {
    members: z
      .array(unionOf(MEMBERS))
      .min(1)
      .max(20)
      .prefault([{ kind: 'boosting' }, { kind: 'forest' }, { kind: 'linear' }])
      .describe('The models whose outputs are averaged.'),
    weights: option(z.array(z.number().min(0)).max(20).optional(), {
      label: 'Weights',
      hint: 'In the order of the members; 1 where absent.',
      weights: ({ analysis }) =>
        ((analysis.model.members ?? []) as { kind: keyof typeof MEMBERS }[]).map(
          ({ kind }) => `Weight of ${MEMBERS[kind].label.toLowerCase()}`,
        ),
    }),
  },
} satisfies ModelSpec;
