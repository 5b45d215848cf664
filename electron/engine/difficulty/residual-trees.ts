import type { ModelOf } from '#shared/analysis/model';
import { predictModel, type FittedModel } from '../learners/model';
import { allRows } from '../stats/rows';
import { withPrediction, type Query } from './training-errors';

/**
 * Residuals are mostly noise, so their boosting has small trees, a low learning rate, subsampling and early stopping.
 */
export function residualTrees(rows: number): ModelOf<'boosting'> {
  const many = rows > 10_000;
  return {
    kind: 'boosting',
    trees: 400,
    leaves: many ? 8 : 4,
    learningRate: many ? 0.15 : 0.05,
    earlyStopping: true,
    leafRows: Math.max(2, Math.min(Math.ceil(rows / 10), Math.round(Math.sqrt(rows)))),
    rowShare: 0.5,
    featureShare: 0.5,
  };
}

/** Predicts with a model that was fitted on `residualExamples`. */
export function predictResiduals(model: FittedModel, { inputs, rows, prediction }: Query): Float64Array {
  return predictModel(model, withPrediction(inputs.features, rows, prediction), allRows(rows.length));
}
