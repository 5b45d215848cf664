import type { Analysis } from '#shared/analysis/schema';
import type { Figures, Verdict } from '#shared/results/figures';
import { moreTestRows } from './planner';
import { SIGNIFICANCE } from '../stats/coverage-tests';

type Evidence = Pick<Figures, 'testRows' | 'unbounded' | 'covered' | 'ci'>;
type Target = Pick<Analysis, 'alpha' | 'tolerance' | 'method'>;

function verdictOf({ unbounded, ci }: Evidence, pValue: number | null, { alpha, tolerance, method }: Target): Verdict {
  if (!ci || pValue === null) return unbounded > 0 ? 'uncalibrated' : 'no-test-rows';
  if (pValue <= SIGNIFICANCE) return 'under-covered';
  const least = 1 - alpha - tolerance;
  if (ci[1] < least) return 'below-target';
  // Only rows with p ≤ α are ever flagged, so too many flags are a fault; but few of them are no promise kept.
  if (method.control === 'fdr') return 'no-promise';
  return ci[0] >= least && unbounded === 0 ? 'on-target' : 'inconclusive';
}

/** `pValue` is the one that decides: adjusted within a family, plain for everyone. */
export function concluded<T extends Evidence>(
  evidence: T,
  pValue: number | null,
  target: Target,
): T & Pick<Figures, 'verdict' | 'moreTestRows'> {
  const verdict = verdictOf(evidence, pValue, target);
  // With unbounded rows it is calibration rows that are wanting: no number of test rows would settle it.
  if (verdict !== 'inconclusive' || evidence.unbounded > 0) return { ...evidence, verdict };
  const more = moreTestRows(evidence.testRows, evidence.covered, target.alpha, target.tolerance);
  return { ...evidence, verdict, moreTestRows: more };
}
