import type { Analysis } from '#shared/analysis/schema';
import type { BoundAnalysis } from '../data/bind';
import { estimatorOf } from '../difficulty/estimators';
import { taskOf } from '../tasks/tasks';
import * as kinds from './kinds';
import type { FitSettings, Method } from './method';
import { surrogateOf } from './surrogates/surrogate-method';

const METHODS: Record<Exclude<Analysis['method']['kind'], 'auto'>, Method> = kinds;

/** A surrogate stands in for the method that it imitates. `auto` only ever chooses one that splits the rows. */
export function methodOf({ method: { kind }, surrogate }: Pick<Analysis, 'method' | 'surrogate'>): Method {
  const method = METHODS[kind === 'auto' ? 'split' : kind];
  return surrogate ? surrogateOf(method) : method;
}

/** The part of an analysis that its fit reads. */
export function fitSettingsOf(analysis: BoundAnalysis, automatic: boolean): FitSettings {
  const { task, target, features, model, u, transform, seed, surrogate } = analysis;
  const { answerOptions } = taskOf(analysis);
  const fitOptions = Object.entries(analysis.method).filter(([option]) => !answerOptions.includes(option));
  return {
    ...{ task, target, features, model, u, transform, seed, surrogate, automatic },
    method: Object.fromEntries(fitOptions) as Analysis['method'],
    alpha: estimatorOf(u).readsAlpha ? analysis.alpha : NaN,
    ...methodOf(analysis).fitSettings?.(analysis),
  };
}

/** Whether a saved calibration stores the values of single train rows. A surrogate is saved without its teacher. */
export function holdsRows(analysis: Analysis): boolean {
  return !analysis.surrogate && Boolean(estimatorOf(analysis.u).holdsRows || taskOf(analysis).holdsRows?.(analysis));
}

/** Whether the fit is slow enough for its time to be estimated first. */
export function isSlowToFit(analysis: Analysis): boolean {
  return methodOf(analysis).timing?.isSlow(analysis) ?? false;
}
