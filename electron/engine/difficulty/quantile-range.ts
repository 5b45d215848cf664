import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import type { Job } from '../learners/job';
import { fitModelTask, type FittedModel } from '../learners/model';
import { quantileJobs } from '../learners/recipe';
import type { Runtime } from '../runtime';
import type { Estimator } from './estimator';
import { predictResiduals, residualTrees } from './residual-trees';
import { FITTING_U, type Query, residualExamples, type TrainingErrors } from './training-errors';

/** The gap between two quantiles of y. They are fitted to the residuals, since the prediction cancels in the gap. */
export interface QuantileRange {
  kind: 'quantile-range';
  low: FittedModel;
  high: FittedModel;
}

export function rangeJobs(data: TrainingErrors): Job[] {
  const model = residualTrees(data.errors.rows.length);
  return quantileJobs({ model, seed: data.seed, ...residualExamples(data) }, data.alpha);
}

async function fitQuantileRange(_: unknown, data: TrainingErrors, runtime: Runtime): Promise<QuantileRange> {
  const [low, high] = await runtime.map(fitModelTask, rangeJobs(data), FITTING_U);
  return { kind: 'quantile-range', low, high };
}

function measureQuantileRange({ low, high }: QuantileRange, query: Query): Float64Array {
  const lows = predictResiduals(low, query);
  return predictResiduals(high, query).map((value, i) => Math.abs(value - lows[i]));
}

export const quantileRange: Estimator<DifficultyOf<'quantile-range'>, QuantileRange> = {
  fit: fitQuantileRange,
  measure: measureQuantileRange,
  stored: ({ residualModel }) =>
    z.strictObject({ kind: z.literal('quantile-range'), low: residualModel, high: residualModel }),
  learnsFromErrors: true,
  readsAlpha: true,
};
