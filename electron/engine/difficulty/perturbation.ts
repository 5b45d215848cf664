import type { DifficultyOf } from '#shared/analysis/difficulty';
import { normal, randomStream } from '../stats/random';
import { predictModel } from '../learners/model';
import { allRows, gather } from '../stats/rows';
import type { Evidence, Query } from './training-errors';
import { spreadOver, standardDeviation } from './spread';

/** How much the prediction moves when numeric features are jittered. */
export interface Perturbation {
  kind: 'perturbation';
  /** For each draw, what is added to each feature. All rows share them, so u is a fixed function of a row. */
  shifts: Float64Array[];
}

export function fitPerturbation(
  { sigma, draws }: DifficultyOf<'perturbation'>,
  { training, rows, seed }: Evidence,
): Perturbation {
  const { columns, levelCounts } = training.features;
  const spreads = Float64Array.from(columns, (column, feature) =>
    levelCounts[feature] > 0 ? 0 : standardDeviation(gather(column, rows).filter(Number.isFinite)),
  );
  const random = randomStream(seed, 'perturbation');
  const shifts = Array.from({ length: draws }, () => spreads.map((spread) => sigma * spread * normal(random)));
  return { kind: 'perturbation', shifts };
}

export function measurePerturbation({ shifts }: Perturbation, { inputs, rows, model }: Query): Float64Array {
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
