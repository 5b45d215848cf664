import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import { refuse } from '#shared/problem';
import { checkedNumbers, type Requirement } from '../data/checked-numbers';
import { useNumbers } from '../data/columns';
import { gather } from '../stats/rows';
import type { Estimator } from './estimator';

const POSITIVE_U: Requirement = {
  holds: (value) => value > 0,
  refuse: (value, cell) => refuse('u-not-positive', { value }, cell),
};

/** The file's own values. */
export const column: Estimator<DifficultyOf<'column'>, { kind: 'column' }> = {
  fit: ({ kind }) => ({ kind }),
  measure: (_, { inputs, rows }) => gather(inputs.uColumns[0], rows),
  stored: () => z.object({ kind: z.literal('column') }),
  readColumn: (table, rows, name, { floor }) =>
    floor === undefined
      ? checkedNumbers(table, rows, name, 'u.column', POSITIVE_U)
      : useNumbers(table, name, 'u.column').values,
  floor: 0,
};
