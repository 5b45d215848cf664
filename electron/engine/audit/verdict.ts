import type { Analysis } from '#shared/analysis/schema';
import type { Figures, Verdict } from '#shared/results/figures';
import { SIGNIFICANCE } from '../stats/coverage-tests';
import type { Judgement } from './answered';
import { moreTestRows } from './planner';

type Evidence = Pick<Figures, 'testRows' | 'unbounded' | 'covered' | 'ci'>;
type Target = Pick<Analysis, 'alpha' | 'tolerance'>;

function verdictOf(
  { unbounded, ci }: Evidence,
  pValue: number | null,
  { alpha, tolerance }: Target,
  verdicts: Judgement['verdicts'],
): Verdict {
  if (ci && verdicts === 'none') return 'no-promise';
  if (!ci || pValue === null) return unbounded > 0 ? 'uncalibrated' : 'no-test-rows';
  if (pValue <= SIGNIFICANCE) return 'under-covered';
  const least = 1 - alpha - tolerance;
  if (ci[1] < least) return 'below-target';
  if (verdicts === 'failures-only') return 'no-promise';
  return ci[0] >= least && unbounded === 0 ? 'on-target' : 'inconclusive';
}

/** `pValue` is the one that decides: Holm-adjusted for a group, unadjusted for the overall figure. */
export function withVerdict<T extends Evidence>(
  evidence: T,
  pValue: number | null,
  target: Target,
  verdicts?: Judgement['verdicts'],
): T & Pick<Figures, 'verdict' | 'moreTestRows'> {
  const verdict = verdictOf(evidence, pValue, target, verdicts);
  // With unbounded rows it is calibration rows that are wanting: no number of test rows would settle it.
  if (verdict !== 'inconclusive' || evidence.unbounded > 0) return { ...evidence, verdict };
  const more = moreTestRows(evidence.testRows, evidence.covered, target.alpha, target.tolerance);
  return { ...evidence, verdict, moreTestRows: more };
}
