import type { ModelOf } from '#shared/analysis/model';
import type { Training } from '../data/inputs';
import type { Rows } from '../stats/rows';

/** A model that is fitted here to a target. */
export type Learner = ModelOf<'boosting' | 'forest' | 'linear' | 'average'>;

/** What a model predicts. Only boosting fits a `quantile`, or the `scale` of residuals. */
export type Goal =
  { kind: 'centre' } | { kind: 'quantile'; level: number } | { kind: 'scale' } | { kind: 'classes'; count: number };

export type Examples = Pick<Training, 'features' | 'y' | 'units'>;

/** One model to fit. */
export interface Job<Model extends Learner = Learner> {
  model: Model;
  goal: Goal;
  examples: Examples;
  rows: Rows;
  seed: number;
}

/** How many numbers a model gives for each row. */
export function outputCount(goal: Goal): number {
  return goal.kind === 'classes' ? goal.count : 1;
}

export const FITTING = 'Fitting the model';
