import { quantileJobs } from '../learners/recipe';
import type { Job } from '../learners/job';
import { fitModelTask, type FittedModel } from '../learners/model';
import type { Runtime } from '../runtime';
import { FITTING_U, residualExamples, type Evidence, type Query } from './training-errors';
import { predictResiduals, residualTrees } from './residual-trees';

/** The gap between two quantiles of y. They are fitted around the prediction, which cancels and need not be relearned. */
export interface QuantileRange {
  kind: 'quantile-range';
  low: FittedModel;
  high: FittedModel;
}

export function rangeJobs(evidence: Evidence): Job[] {
  const model = residualTrees(evidence.errors.rows.length);
  return quantileJobs({ model, seed: evidence.seed, ...residualExamples(evidence) }, evidence.alpha);
}

export async function fitQuantileRange(evidence: Evidence, runtime: Runtime): Promise<QuantileRange> {
  const [low, high] = await runtime.map(fitModelTask, rangeJobs(evidence), FITTING_U);
  return { kind: 'quantile-range', low, high };
}

export function measureQuantileRange({ low, high }: QuantileRange, query: Query): Float64Array {
  const lows = predictResiduals(low, query);
  return predictResiduals(high, query).map((value, i) => Math.abs(value - lows[i]));
}
