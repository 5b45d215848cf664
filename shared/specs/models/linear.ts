import * as z from 'zod';
import { option } from '../option';
import { ANY_MODEL } from '../phrases';
import type { ModelSpec } from '../spec';

export const linear = {
  position: 3,
  label: 'Linear',
  sentence: 'Adds up one weight for each feature: ridge regression, or logistic for classes.',
  guarantee: ANY_MODEL,
  fitted: true,
  type: 'predictor',
  options: {
    ridge: option(z.number().min(0).default(1), {
      label: 'Ridge penalty',
      hint: 'On standardised features; 0 is least squares.',
    }),
  },
} satisfies ModelSpec;
