import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import type { Estimator } from './estimator';
import { FLOOR_SHARE } from './floor';
import { fromProbabilities } from './training-errors';

/** −Σ p log p over its largest possible value: 0 for a sure row, 1 when all classes are as likely. */
function entropyAt(probabilities: Float64Array, from: number, classes: number): number {
  let sum = 0;
  for (let i = from; i < from + classes; i++)
    if (probabilities[i] > 0) sum -= probabilities[i] * Math.log(probabilities[i]);
  return classes > 1 ? sum / Math.log(classes) : 0;
}

export const entropy: Estimator<DifficultyOf<'entropy'>, { kind: 'entropy' }> = {
  fit: ({ kind }) => ({ kind }),
  measure: (_, query) => fromProbabilities(query, entropyAt),
  stored: () => z.object({ kind: z.literal('entropy') }),
  floor: FLOOR_SHARE,
};
