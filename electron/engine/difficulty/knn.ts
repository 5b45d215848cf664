import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import { type Design, designBlocks, designRows, fitDesign } from '../learners/design-matrix';
import { buildNeighbours, type Neighbours, neighbourSearch } from '../learners/neighbours';
import { randomStream, sampleRows } from '../stats/random';
import { allRows, gather, gatherInts } from '../stats/rows';
import type { Estimator } from './estimator';
import type { Query, TrainingErrors } from './training-errors';

/** The root mean square of the residuals of the nearest train rows, in standardised features. */
export interface Knn {
  kind: 'knn';
  neighbours: number;
  design: Design;
  index: Neighbours;
  squaredResiduals: Float64Array;
}

/**
 * The most train rows that are kept. With many features a search visits most of them, so they set the cost of each row.
 */
const REFERENCE_ROWS = 4000;

function fitKnn({ neighbours }: DifficultyOf<'knn'>, { training, rows, errors, seed }: TrainingErrors): Knn {
  const sample = sampleRows(allRows(errors.rows.length), REFERENCE_ROWS, randomStream(seed, 'knn-difficulty'));
  const design = fitDesign(training.features, rows);
  const points = designRows(design, training.features, gatherInts(errors.rows, sample));
  const squaredResiduals = gather(errors.residuals, sample).map((residual) => residual * residual);
  return { kind: 'knn', neighbours, design, index: buildNeighbours(points, design.width), squaredResiduals };
}

function measureKnn({ neighbours, design, index, squaredResiduals }: Knn, { inputs, rows }: Query): Float64Array {
  const u = new Float64Array(rows.length);
  // With no feature that varies, every row is as near as any other.
  if (design.width === 0) return u.fill(Math.sqrt(squaredResiduals.reduce((a, b) => a + b) / squaredResiduals.length));
  const search = neighbourSearch(index, neighbours);
  for (const { matrix, start, end } of designBlocks(design, inputs.features, rows)) {
    for (let i = start; i < end; i++) {
      const { places } = search(matrix, (i - start) * design.width);
      let sum = 0;
      for (let j = 0; j < places.length; j++) sum += squaredResiduals[places[j]];
      u[i] = Math.sqrt(sum / places.length);
    }
  }
  return u;
}

export const knn: Estimator<DifficultyOf<'knn'>, Knn> = {
  fit: fitKnn,
  measure: measureKnn,
  stored: ({ design, neighbours, floats }) =>
    z
      .strictObject({
        kind: z.literal('knn'),
        neighbours: z.int().min(1),
        design,
        index: neighbours,
        squaredResiduals: floats,
      })
      .refine(
        ({ design: { width }, index, squaredResiduals: { length } }) =>
          index.width === width && length > 0 && (width === 0 || length === index.places.length),
      ),
  learnsFromErrors: true,
  holdsRows: true,
};
