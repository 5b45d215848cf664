import type { Audit } from '#shared/results/figures';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { hasLowRecall } from '#shared/tasks/outliers/figures';
import type { Answered } from '../../audit/answered';
import type { Flags } from './flags';

/** Benjamini–Hochberg flags r of m rows only if their p-values reach α·r/m, and none is below 1/(n + 1). */
export function flagFaults({ analysis, balancing, answers, batch }: Answered<Flags>): CodedWarning[] {
  const { alpha, method } = analysis;
  if (method.control !== 'fdr' || answers.flagged.includes(1)) return [];
  const n = Math.max(...balancing.strata.map(({ members }) => members.length));
  const together = Math.ceil(answers.flagged.length / (alpha * (n + 1)));
  const forOne = Math.ceil(answers.flagged.length / alpha) - 1;
  return together > 1 ? [{ code: 'fdr-too-few-rows', facts: { rows: batch.source, together, forOne } }] : [];
}

export function flagWarnings(_: Answered<Flags>, { overall }: Audit): CodedWarning[] {
  return hasLowRecall(overall) ? [{ code: 'low-recall', facts: overall }] : [];
}
