import * as z from 'zod';
import { columnName, count } from '../../analysis/fields';
import { option } from '../option';
import { ANY_U } from '../phrases';
import type { DifficultySpec } from '../spec';

export const ensemble = {
  position: 8,
  label: 'Ensemble spread',
  sentence: 'Measures how much several models disagree about the row.',
  guarantee: ANY_U,
  formula: "The standard deviation over bootstrap refits, a forest's trees, or several columns of predictions.",
  source: 'errors',
  options: {
    members: option(count(2, 1000).optional().describe("Bootstrap refits. Absent: 10, or a forest's own trees."), {
      label: 'Refits',
      absent: ({ model }) => (model.bagged ? 'Its own trees' : '10'),
      shown: ({ analysis }) => !analysis.u.columns,
    }),
    columns: option(z.array(columnName).min(2).optional(), {
      label: 'Or other models’ predictions',
      hint: 'Name two columns or more.',
      columns: ['number'],
    }),
  },
} satisfies DifficultySpec;
