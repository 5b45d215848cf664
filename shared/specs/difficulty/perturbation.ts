import * as z from 'zod';
import { count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const perturbation = {
  position: 7,
  label: 'Perturbation',
  sentence: 'Measures how far the prediction moves when the numeric features are jittered.',
  guarantee: ANY_U,
  formula: 'The standard deviation of f(x + noise). It needs a fitted model.',
  source: 'errors',
  options: {
    sigma: option(z.number().positive().default(0.1), {
      label: 'Jitter',
      hint: 'Of each feature’s spread.',
      percent: true,
    }),
    draws: option(count(2, 1000).default(20), { label: 'Draws' }),
  },
  conflicts: [
    {
      keys: ['u', 'model'],
      applies: ({ model }) => !model.fitted,
      message: 'perturbation asks the model about altered rows, and a supplied model can’t be called.',
      remedy: 'Choose another u, such as likelihood.',
    },
  ],
} satisfies DifficultySpec;
