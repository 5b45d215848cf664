import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import type { Estimator } from './estimator';
import { FLOOR_SHARE } from './floor';
import { fromProbabilities } from './training-errors';

/** 1 − the gap between the two largest probabilities. The gap itself is a confidence, the opposite of a difficulty. */
function marginAt(probabilities: Float64Array, from: number, classes: number): number {
  let first = 0;
  let second = 0;
  for (let i = from; i < from + classes; i++) {
    second = Math.max(second, Math.min(first, probabilities[i]));
    first = Math.max(first, probabilities[i]);
  }
  return 1 - (first - second);
}

export const margin: Estimator<DifficultyOf<'margin'>, { kind: 'margin' }> = {
  fit: ({ kind }) => ({ kind }),
  measure: (_, query) => fromProbabilities(query, marginAt),
  stored: () => z.object({ kind: z.literal('margin') }),
  floor: FLOOR_SHARE,
};
