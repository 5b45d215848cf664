import * as z from 'zod';
import { count, portion } from '../../analysis/fields';
import { option } from '../option';

export const TREE_OPTIONS = {
  leafRows: option(count(1, 1_000_000).optional().describe('The fewest rows in a leaf.'), {
    label: 'Rows in a leaf',
    absent: 'Automatic',
  }),
  featureShare: option(portion.optional(), { label: 'Features per split', absent: 'Automatic', percent: true }),
  randomCuts: option(z.boolean().optional(), { label: 'Cut at random, for a smoother fit', ticked: true }),
};
