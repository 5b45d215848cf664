import type { Analysis } from '#shared/analysis/schema';

/** What a stored predictor must fit. It is read first, and the predictor's codec is built from it. */
export interface Context {
  analysis: Analysis;
  /** For each feature, 0 for a number, or how many codes a category has. */
  levelCounts: number[];
  /** 0 if the outcome has no classes. */
  classCount: number;
}

export const MISFIT = 'something that the settings do not call for';
