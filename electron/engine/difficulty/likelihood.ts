import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import type { Job } from '../learners/job';
import { fitModel, type FittedModel } from '../learners/model';
import type { Runtime } from '../runtime';
import type { Estimator } from './estimator';
import { predictResiduals, residualTrees } from './residual-trees';
import { type Query, residualExamples, type TrainingErrors } from './training-errors';

/** σ(x) of the residuals, by Gaussian maximum likelihood. */
export interface Likelihood {
  kind: 'likelihood';
  scale: FittedModel;
}

export function scaleJob(data: TrainingErrors): Job {
  const model = residualTrees(data.errors.rows.length);
  return { model, goal: { kind: 'scale' }, seed: data.seed, ...residualExamples(data) };
}

async function fitLikelihood(_: unknown, data: TrainingErrors, runtime: Runtime): Promise<Likelihood> {
  return { kind: 'likelihood', scale: await fitModel(scaleJob(data), runtime) };
}

function measureLikelihood({ scale }: Likelihood, query: Query): Float64Array {
  return predictResiduals(scale, query);
}

export const likelihood: Estimator<DifficultyOf<'likelihood'>, Likelihood> = {
  fit: fitLikelihood,
  measure: measureLikelihood,
  stored: ({ residualModel }) => z.strictObject({ kind: z.literal('likelihood'), scale: residualModel }),
  learnsFromErrors: true,
};
