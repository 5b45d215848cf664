import type { Difficulty } from '#shared/analysis/difficulty';
import type { Learner } from '../learners/job';
import { blocks, type Runtime } from '../runtime';
import { gather } from '../stats/rows';
import { fitEnsemble, measureEnsemble, refits, type Ensemble } from './ensemble';
import type { Evidence, Query } from './training-errors';
import { fitKnn, measureKnn, type Knn } from './knn';
import { fitLikelihood, measureLikelihood, type Likelihood } from './likelihood';
import { fitPerturbation, measurePerturbation, type Perturbation } from './perturbation';
import { fitQuantileRange, measureQuantileRange, type QuantileRange } from './quantile-range';
import { fitWindow, measureWindow, type Window } from './window';

/** A regression u, ready to be measured on any row. */
export type Estimator =
  { kind: 'none' | 'column' } | Likelihood | Window | Knn | QuantileRange | Perturbation | Ensemble;

const BLOCK_ROWS = 16_384;

export function learnsFromErrors({ kind }: Difficulty): boolean {
  return kind === 'likelihood' || kind === 'window' || kind === 'knn' || kind === 'quantile-range';
}

/** Whether this u needs the model tried on held-out rows. */
export function needsTrial(u: Difficulty, learner: Learner | undefined): boolean {
  return learnsFromErrors(u) || (u.kind === 'ensemble' && refits(u, learner));
}

export async function fitEstimator(u: Difficulty, evidence: Evidence, runtime: Runtime): Promise<Estimator> {
  // One row, or the rows of one unit, leave no errors to learn from.
  if (learnsFromErrors(u) && evidence.errors.rows.length < 2) return { kind: 'none' };
  switch (u.kind) {
    case 'none':
    case 'column':
      return { kind: u.kind };
    case 'likelihood':
      return fitLikelihood(evidence, runtime);
    case 'window':
      return fitWindow(u, evidence);
    case 'knn':
      return fitKnn(u, evidence);
    case 'quantile-range':
      return fitQuantileRange(evidence, runtime);
    case 'perturbation':
      return fitPerturbation(u, evidence);
    case 'ensemble':
      return fitEnsemble(u, evidence, runtime);
    default:
      throw new Error(`${u.kind} is no u of a regression.`);
  }
}

function measureBlock(estimator: Estimator, query: Query): Float64Array {
  switch (estimator.kind) {
    case 'none':
      return new Float64Array(query.rows.length).fill(1);
    case 'column':
      return gather(query.inputs.uColumns[0], query.rows);
    case 'likelihood':
      return measureLikelihood(estimator, query);
    case 'window':
      return measureWindow(estimator, query);
    case 'knn':
      return measureKnn(estimator, query);
    case 'quantile-range':
      return measureQuantileRange(estimator, query);
    case 'perturbation':
      return measurePerturbation(estimator, query);
    case 'ensemble':
      return measureEnsemble(estimator, query);
  }
}

/** u before its floor. It goes in blocks because several estimators copy the features of their rows. */
export function measure(estimator: Estimator, query: Query): Float64Array {
  if (query.rows.length <= BLOCK_ROWS || estimator.kind === 'column') return measureBlock(estimator, query);
  const u = new Float64Array(query.rows.length);
  for (const { start, end } of blocks(u.length, BLOCK_ROWS)) {
    const block = { rows: query.rows.subarray(start, end), prediction: query.prediction.subarray(start, end) };
    u.set(measureBlock(estimator, { ...query, ...block }), start);
  }
  return u;
}
