import type { Analysis } from '#shared/analysis/schema';
import type { Judgement } from '../../audit/answered';
import { type Balancing, slotThresholds } from '../../calibration/balancing';
import { gather } from '../../stats/rows';
import { countBelow } from '../../stats/select';
import { sharedFloats } from '../../stats/shared-arrays';
import { lowestTie } from '../../stats/ties';

/** Answers for outlier detection. */
export interface Flags {
  scores: Float64Array;
  /** NaN under overlapping and strictest balance, and calibration confidence, which give none. */
  pValues: Float64Array;
  /** 1 where the score is above its threshold, which is p ≤ α; or where Benjamini and Hochberg's rule flags it. */
  flagged: Uint8Array;
}

/** p = (1 + the calibration scores at least as large) / (n + 1). */
function pValuesOf(scores: Float64Array, cells: Int32Array, balancing: Balancing): Float64Array {
  const sortedScores = balancing.strata.map(({ members }) => gather(balancing.sample.scores, members).sort());
  const pValues = sharedFloats(scores.length);
  for (let i = 0; i < scores.length; i++) {
    const sorted = sortedScores[balancing.stratumOf[cells[i]]];
    pValues[i] = (1 + sorted.length - countBelow(sorted, lowestTie(scores[i]))) / (sorted.length + 1);
  }
  return pValues;
}

/** Benjamini and Hochberg's step-up rule. Conformal p-values are fractions, and often tie with its line. */
function benjaminiHochberg(pValues: Float64Array, alpha: number): Uint8Array {
  const sorted = pValues.toSorted();
  const last = sorted.findLastIndex((p, index) => lowestTie(p) <= (alpha * (index + 1)) / sorted.length);
  return Uint8Array.from(pValues, (p) => Number(last >= 0 && p <= sorted[last]));
}

/** The rows given are one batch. */
export function flagOutliers(
  scores: Float64Array,
  cells: Int32Array,
  balancing: Balancing,
  { alpha, calibrationConfidence, method }: Analysis,
): Flags {
  const thresholds = slotThresholds(balancing);
  const beyond = new Uint8Array(scores.length);
  for (let i = 0; i < scores.length; i++) beyond[i] = Number(lowestTie(scores[i]) > thresholds[cells[i]]);
  const hasPValues = balancing.strata.every(({ rank }) => rank !== undefined) && calibrationConfidence === undefined;
  const pValues = hasPValues ? pValuesOf(scores, cells, balancing) : sharedFloats(scores.length).fill(NaN);
  const flagged = method.control === 'fdr' ? benjaminiHochberg(pValues, alpha) : beyond;
  return { scores, pValues, flagged };
}

/** The rank of the score that a row must exceed to be flagged in this batch, among n. Undefined if none is flagged. */
export function discoveryRank({ pValues, flagged }: Flags, n: number): number | undefined {
  const largest = pValues.reduce((most, p, place) => (flagged[place] ? Math.max(most, p) : most), 0);
  const rank = n + 1 - Math.floor(largest * (n + 1) + 1e-9);
  return rank >= 1 && rank <= n ? rank : undefined;
}

/** The promise is about clean rows, and one is covered if it is not flagged. */
export function judgeFlags(
  { flagged }: Flags,
  y: Float64Array,
  cells: Int32Array,
  balancing: Balancing,
  { method }: Analysis,
): Judgement {
  const thresholds = slotThresholds(balancing);
  return {
    covered: flagged.map((flag) => 1 - flag),
    unbounded: flagged.map((_, place) => Number(thresholds[cells[place]] === Infinity)),
    promised: flagged.map((_, place) => Number(y[place] === 0)),
    // Only rows with p ≤ α are ever flagged, so too many flags are a fault; but few of them are no promise kept.
    verdicts: method.control === 'fdr' ? 'failures-only' : undefined,
  };
}
