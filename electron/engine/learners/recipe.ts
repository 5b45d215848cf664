import type { Model } from '#shared/analysis/model';
import type { Analysis } from '#shared/analysis/schema';
import type { Job, Learner } from './job';

/** All that fitting reads of an analysis. Nothing in it is `auto`. */
export type Recipe = Pick<Analysis, 'model' | 'method' | 'u' | 'alpha' | 'seed'>;

/** The model to fit, or undefined when the file supplies it. */
export function learnerOf(model: Model): Learner | undefined {
  switch (model.kind) {
    case 'supplied':
      return undefined;
    case 'boosting':
    case 'forest':
    case 'linear':
    case 'average':
      return model;
    default:
      throw new Error(`A ${model.kind} model cannot be fitted to a target.`);
  }
}

/** The levels of the two quantiles that miss α between them. */
export function quantileLevels(alpha: number, lowerTail = 0.5): [number, number] {
  return [alpha * lowerTail, 1 - alpha * (1 - lowerTail)];
}

export function quantileJobs(job: Omit<Job, 'goal'>, alpha: number, lowerTail?: number): Job[] {
  return quantileLevels(alpha, lowerTail).map((level) => ({ ...job, goal: { kind: 'quantile', level } }));
}
