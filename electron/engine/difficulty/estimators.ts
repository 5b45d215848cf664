import type { Difficulty } from '#shared/analysis/difficulty';
import type { Learner } from '../learners/job';
import type { Recipe } from '../learners/recipe';
import { blocks, type Runtime } from '../runtime';
import { randomStream, sampleRows } from '../stats/random';
import type { Rows } from '../stats/rows';
import type { Estimator, FittedU } from './estimator';
import { defaultFloor, raiseToFloor } from './floor';
import * as kinds from './kinds';
import type { Query, TrainingErrors } from './training-errors';

export const ESTIMATORS: Record<FittedU['kind'], Estimator> = kinds;

const BLOCK_ROWS = 16_384;
/** A fitted u is costly to measure, and this many rows settle its typical size well enough for a floor. */
const FLOOR_ROWS = 2000;

/** An `auto` that is still to be settled asks for nothing. */
export function estimatorOf({ kind }: Pick<Difficulty, 'kind'>): Estimator {
  return ESTIMATORS[kind === 'auto' ? 'none' : kind];
}

/** Whether this u needs the model tried on held-out rows. */
export function needsTrial(u: Difficulty, learner: Learner | undefined): boolean {
  const estimator = estimatorOf(u);
  return Boolean(estimator.learnsFromErrors || estimator.refitsModel?.(u, learner));
}

export async function fitU(u: Difficulty, data: TrainingErrors, runtime: Runtime): Promise<FittedU> {
  const estimator = estimatorOf(u);
  // One row, or the rows of one unit, leave no errors to learn from.
  return estimator.learnsFromErrors && data.errors.rows.length < 2 ? { kind: 'none' } : estimator.fit(u, data, runtime);
}

/** u, raised to its floor. It goes in blocks because several estimators copy the features of their rows. */
export function measureU(fitted: FittedU, query: Query, floor = -Infinity): Float64Array {
  const { rows, prediction } = query;
  const estimator = estimatorOf(fitted);
  const width = prediction.length / rows.length;
  const u = new Float64Array(rows.length);
  for (const { start, end } of blocks(u.length, BLOCK_ROWS)) {
    const block = { rows: rows.subarray(start, end), prediction: prediction.subarray(start * width, end * width) };
    u.set(estimator.measure(fitted, { ...query, ...block }), start);
  }
  return floor > -Infinity ? raiseToFloor(u, floor) : u;
}

/** The floor that the settings give, or else the default, from u on some of `rows`. */
export function floorOf(
  { u, seed }: Pick<Recipe, 'u' | 'seed'>,
  fitted: FittedU,
  rows: Rows,
  queryOf: (rows: Rows) => Query,
): number {
  const estimator = estimatorOf(fitted);
  const given = u.floor ?? estimator.floor;
  if (given !== undefined) return given;
  const sample = estimator.isCheap?.(fitted) ? rows : sampleRows(rows, FLOOR_ROWS, randomStream(seed, 'floor'));
  return defaultFloor(measureU(fitted, queryOf(sample)));
}
