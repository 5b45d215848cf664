import * as z from 'zod';
import { columnName, count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const window = {
  position: 4,
  label: 'Sliding window',
  sentence: 'Uses the errors of train rows with a similar prediction, or a similar value in one column.',
  guarantee: ANY_U,
  formula: 'The root mean square error of the train rows within ε of x, along the prediction or one column.',
  source: 'errors',
  ignoresFeatures: true,
  options: {
    column: option(columnName.optional(), {
      label: 'Slide along',
      absent: 'The prediction',
      columns: ['number', 'date'],
      staysFeature: true,
    }),
    epsilon: option(z.number().positive().optional(), { label: 'Half-width', absent: 'Automatic' }),
    minRows: option(count(2, 1_000_000).default(30), { label: 'Fewest rows' }),
    of: option(z.enum(['residuals', 'target']).default('residuals'), {
      label: 'Use the spread of the outcome, not of the errors',
      ticked: 'target',
    }),
  },
} satisfies DifficultySpec;
