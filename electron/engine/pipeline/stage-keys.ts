import { isAutomatic, isPlus } from '#shared/analysis/needs-fit';
import { requiredColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { foldStrata } from '../methods/cross-conformal/folds';

/** The settings that each stage reads, beyond those of the stages before it. */

export function cohortKey(analysis: Analysis): unknown[] {
  return [...splitKey(analysis), analysis.groups];
}

/** What decides which rows do what. Groups do, where rows or folds are drawn within them. */
export function splitKey(analysis: Analysis): unknown[] {
  const { task, target, outlierValue, filter, split, seed, groups, model, method } = analysis;
  const drawnByGroup = split.kind === 'random' || isPlus(analysis);
  const outputs = [requiredColumns(analysis), model.kind === 'supplied' && model, method.kind === 'as-given'];
  return [task, target, outlierValue, filter, split, seed, outputs, drawnByGroup && groups];
}

/** A race is judged by the answers themselves, so it reads α and every option of the method. */
export function choiceKey(analysis: Analysis): unknown[] {
  const { features, model, method, u, transform, bounds, alpha } = analysis;
  return [...splitKey(analysis), isAutomatic(analysis) && [features, model, method, u, transform, bounds, alpha]];
}

/** Only quantiles and surrogates are fitted for one α; how sets are scored and flags controlled comes later. */
export function fitKey(analysis: Analysis, chosenAutomatically: boolean): unknown[] {
  const { features, model, method, u, transform, surrogate, alpha } = analysis;
  const fitsQuantiles = (method.kind === 'cqr' && model.kind !== 'supplied') || u.kind === 'quantile-range';
  const { score, randomized, rankPenalty, kReg, neverEmpty, control, ...fitted } = method;
  const taught = surrogate && [surrogate, alpha, score, rankPenalty, kReg, neverEmpty, control];
  return [
    ...splitKey(analysis),
    features,
    model,
    fitted,
    randomized,
    u,
    transform,
    fitsQuantiles && alpha,
    taught,
    method.kind === 'cv+' && foldStrata(analysis),
    chosenAutomatically,
  ];
}

export function scoreKey({ method }: Analysis): unknown[] {
  return [method];
}
