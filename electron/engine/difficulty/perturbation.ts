import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import { predictModel } from '../learners/model';
import { normal, randomStream } from '../stats/random';
import { allRows, gather } from '../stats/rows';
import type { Estimator } from './estimator';
import { spreadOver, standardDeviation } from './spread';
import type { Query, TrainingErrors } from './training-errors';

/** How much the prediction moves when numeric features are jittered. */
export interface Perturbation {
  kind: 'perturbation';
  /** For each draw, what is added to each feature. All rows share them, so u is a fixed function of a row. */
  shifts: Float64Array[];
}

function fitPerturbation(
  { sigma, draws }: DifficultyOf<'perturbation'>,
  { training, rows, seed }: TrainingErrors,
): Perturbation {
  const { columns, levelCounts } = training.features;
  const spreads = Float64Array.from(columns, (column, feature) =>
    levelCounts[feature] > 0 ? 0 : standardDeviation(gather(column, rows).filter(Number.isFinite)),
  );
  const random = randomStream(seed, 'perturbation');
  const shifts = Array.from({ length: draws }, () => spreads.map((spread) => sigma * spread * normal(random)));
  return { kind: 'perturbation', shifts };
}

function measurePerturbation({ shifts }: Perturbation, { inputs, rows, model }: Query): Float64Array {
  if (!model) throw new Error('A supplied model cannot be perturbed.');
  const { columns, levelCounts } = inputs.features;
  const shifted = { columns: columns.map(() => new Float64Array(rows.length)), levelCounts };
  const places = allRows(rows.length);
  return spreadOver(shifts.length, rows.length, (draw) => {
    shifted.columns.forEach((values, feature) => {
      const column = columns[feature];
      const shift = shifts[draw][feature];
      for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]] + shift;
    });
    return predictModel(model, shifted, places);
  });
}

export const perturbation: Estimator<DifficultyOf<'perturbation'>, Perturbation> = {
  fit: fitPerturbation,
  measure: measurePerturbation,
  stored: ({ floats, featureCount }) =>
    z.strictObject({
      kind: z.literal('perturbation'),
      shifts: z.array(floats.refine(({ length }) => length === featureCount)).min(2),
    }),
};
