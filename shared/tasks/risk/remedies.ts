import type { Analysis } from '../../analysis/schema';
import { formatExactPercent } from '../../format';
import type { Summary } from '../../results/summary';
import { whyNoGuarantee } from '../../specs/guarantee';
import { promiseOf } from '../../specs/tasks/risk-promises';
import { shortGroups } from '../../wording/headline';
import type { Fix } from '../../wording/words';
import { ruleInAudit } from './headline';
import { isAsGiven } from './rates';

/** The confidence with which a cut-off is called safe, unless the user has chosen another. */
const SAFE_CONFIDENCE = 0.9;

/** The cut-off in use is kept, so that the result sets the new one beside it. */
function calibrated({ method: { promise, cutoff }, calibrationConfidence }: Analysis): Fix['settings'] {
  return {
    method: { kind: 'split', promise, cutoff },
    calibrationConfidence: calibrationConfidence ?? SAFE_CONFIDENCE,
  };
}

/** The strictest of several cut-offs can't promise an NPV or a PPV. */
function allowsStrictest({ method, groups }: Analysis): boolean {
  return groups.length > 0 && !promiseOf(method).predictive;
}

/** False if some other setting, such as a split in order of time, would leave a calibrated cut-off with no guarantee. */
function canBeSafe(analysis: Analysis): boolean {
  return whyNoGuarantee({ ...analysis, method: { kind: 'split' } }) === undefined;
}

function safeCutoff(analysis: Analysis): Fix {
  const forAll = allowsStrictest(analysis);
  const safe = forAll ? 'Find a cut-off that is safe for every group' : 'Find a safe cut-off';
  return {
    label: canBeSafe(analysis) ? safe : `Find a cut-off${forAll ? ' for every group' : ''}, with no guarantee`,
    settings: { ...calibrated(analysis), balance: forAll ? 'strictest' : 'none', balanceOn: undefined },
  };
}

export function remedies(summary: Summary): Fix[] {
  const { analysis, applied } = summary;
  if (applied) return [];
  if (isAsGiven(analysis)) return [safeCutoff(analysis)];
  const leavesOut = analysis.balance === 'none' || analysis.balanceOn.length < analysis.groups.length;
  const short = shortGroups([...summary.groups, ...(ruleInAudit(summary)?.groups ?? [])]);
  if (leavesOut && allowsStrictest(analysis) && short.length > 0) return [safeCutoff(analysis)];
  if (analysis.calibrationConfidence !== undefined || !canBeSafe(analysis)) return [];
  const label = `Make it safe, with ${formatExactPercent(SAFE_CONFIDENCE)} confidence`;
  return [{ label, settings: { calibrationConfidence: SAFE_CONFIDENCE } }];
}

/** The other ways to set a cut-off. */
export function cutoffTrials(analysis: Analysis): Fix[] {
  const balances = [
    { label: 'Pooled', balance: 'none', isPossible: true },
    { label: 'Strictest, for all', balance: 'strictest', isPossible: allowsStrictest(analysis) },
    { label: 'By group', balance: 'groups', isPossible: analysis.groups.length > 0 },
  ] as const;
  return balances
    .filter(({ balance, isPossible }) => isPossible && (isAsGiven(analysis) || balance !== analysis.balance))
    .map(({ label, balance }) => ({ label, settings: { ...(isAsGiven(analysis) && calibrated(analysis)), balance } }));
}
