import type { Job } from '../learners/job';
import { fitModel, type FittedModel } from '../learners/model';
import type { Runtime } from '../runtime';
import { residualExamples, type Evidence, type Query } from './training-errors';
import { predictResiduals, residualTrees } from './residual-trees';

/** σ(x) of the residuals, by Gaussian maximum likelihood. */
export interface Likelihood {
  kind: 'likelihood';
  scale: FittedModel;
}

export function scaleJob(evidence: Evidence): Job {
  const model = residualTrees(evidence.errors.rows.length);
  return { model, goal: { kind: 'scale' }, seed: evidence.seed, ...residualExamples(evidence) };
}

export async function fitLikelihood(evidence: Evidence, runtime: Runtime): Promise<Likelihood> {
  return { kind: 'likelihood', scale: await fitModel(scaleJob(evidence), runtime) };
}

export function measureLikelihood({ scale }: Likelihood, query: Query): Float64Array {
  return predictResiduals(scale, query);
}
