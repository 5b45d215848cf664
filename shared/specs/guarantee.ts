import type { Analysis } from '../analysis/schema';

/** The warnings of a run that take its guarantee away. */
const VOIDING_WARNINGS = ['outside-bounds', 'unseen-classes', 'unequal-folds'];

/** The code of whatever leaves the analysis with no guarantee: one of its settings, or a warning of its run. */
export function whyNoGuarantee(analysis: Analysis, warningCodes: readonly string[] = []): string | undefined {
  const { method, split, surrogate } = analysis;
  if (method.kind === 'as-given') return 'as-given';
  if (split.kind === 'ordered') return 'ordered-split';
  if (method.kind === 'cv+' && method.foldColumn && !surrogate) return 'fold-column';
  return warningCodes.find((code) => VOIDING_WARNINGS.includes(code));
}

/** Whether there is a guarantee of a kind that a group can have. Which groups have it depends on the balance. */
export function promisesGroups(analysis: Analysis): boolean {
  return whyNoGuarantee(analysis) === undefined && analysis.method.control !== 'fdr';
}
