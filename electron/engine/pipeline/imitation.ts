import type { Analysis } from '#shared/analysis/schema';
import { countOf, formatCount } from '#shared/format';
import { refuse } from '#shared/problem';
import type { Committee } from '../methods/cross-conformal/fold-models';
import { leastRows } from '../stats/rank';
import type { Teacher } from '../methods/surrogates/teacher';
import { gather, gatherInts, type Rows } from '../stats/rows';
import { countedRows, type Cohort, type Duties } from '../data/cohort';
import { scoresOf } from './conformalise';
import type { ScorableOutputs } from '../methods/predict';

/** A committee, and what it says of each scored row through the member, named in `folds`, that did not see it. */
export interface CrossFit {
  committee: Committee;
  heldOut: ScorableOutputs;
  folds: Int32Array;
}

/** A surrogate's teacher fits and scores train rows alone, so that calibration rows are new to the surrogate. */
export function teacherDuties(cohort: Cohort, { fitted }: Duties, { alpha }: Analysis): Duties {
  const scored = countedRows(cohort, fitted);
  if (scored.length >= leastRows(alpha)) return { fitted, scored };
  return refuse({
    code: 'unbounded-teacher',
    key: 'surrogate',
    message: `With ${countOf(scored.length, 'train row')} the surrogate's teacher is unbounded, so there is nothing to imitate. It needs ${formatCount(leastRows(alpha))}.`,
    remedy: 'Remove the surrogate, lower the target coverage, or give more rows to training.',
    fixes: [{ label: 'Remove the surrogate', settings: { surrogate: undefined } }],
  });
}

export function teacherOf(
  { committee, heldOut, folds }: CrossFit,
  rows: Rows,
  { y, grouping, classes }: Cohort,
  analysis: Analysis,
): Teacher {
  const scores = scoresOf(heldOut, gather(y, rows), analysis);
  const sample = { scores, folds, cells: gatherInts(grouping.cellOf, rows), classes: classes && gatherInts(y, rows) };
  return { committee, sample, rows };
}
