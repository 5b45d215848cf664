import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import type { Estimator } from './estimator';

/** Every row is as hard as any other. */
export const none: Estimator<DifficultyOf<'none'>, { kind: 'none' }> = {
  fit: () => ({ kind: 'none' }),
  measure: (_, { rows }) => new Float64Array(rows.length).fill(1),
  stored: () => z.object({ kind: z.literal('none') }),
  floor: 0,
};
