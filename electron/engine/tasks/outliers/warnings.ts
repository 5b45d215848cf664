import { countOf, formatCount, formatPercent } from '#shared/format';
import type { Audit } from '#shared/results/figures';
import type { Warning } from '#shared/results/summary';
import { hasLowRecall } from '#shared/wording/headline';
import type { Answered } from '../../audit/answered';
import type { Flags } from './flags';

const lowRecall = ({ overall }: Audit): Warning | false =>
  hasLowRecall(overall) && {
    code: 'low-recall',
    serious: true,
    message: `The detector caught ${formatCount(overall.caught)} of ${countOf(overall.knownOutliers ?? 0, 'known outlier')} (${formatPercent(overall.recall)}). A false-alarm rate on target does not make it useful.`,
  };

/** Benjamini–Hochberg flags r of m rows only if their p-values reach α·r/m, and none is below 1/(n + 1). */
function tooFewForDiscoveries({ analysis, balancing, answers, batch }: Answered<Flags>): Warning | false {
  const { alpha, method } = analysis;
  if (method.control !== 'fdr' || answers.flagged.includes(1)) return false;
  const n = Math.max(...balancing.strata.map(({ members }) => members.length));
  const together = Math.ceil(answers.flagged.length / (alpha * (n + 1)));
  return (
    together > 1 && {
      code: 'fdr-too-few-rows',
      serious: true,
      message: `None of the ${batch.source} rows was flagged, which may be for want of calibration rows: with this many, nothing can be flagged unless at least ${formatCount(together)} rows stand out together. Flagging a lone outlier takes ${formatCount(Math.ceil(answers.flagged.length / alpha) - 1)} calibration rows.`,
    }
  );
}

export function flagFaults(answered: Answered<Flags>): Warning[] {
  return [tooFewForDiscoveries(answered) || []].flat();
}

export function flagWarnings(_: Answered<Flags>, audit: Audit): Warning[] {
  return [lowRecall(audit) || []].flat();
}
