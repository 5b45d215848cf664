import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import type { Analysis } from '#shared/analysis/schema';
import { LIMITS } from '#shared/limits';
import type { Needs } from '#shared/results/diagnostics';
import { leastRows, thresholdRank } from '../stats/rank';

const DEFAULT_CONFIDENCE = 0.9;
/** Each tail of the audit's 95% interval, and its normal quantile. */
const TAIL = 0.025;
const Z = 1.96;
const MOST_PROBES = 60;

/**
 * The fewest rows from which on `suffice` holds, up to the most that a table can have. Counts are whole, so the
 * chances rise in a sawtooth, with a tooth for each further miss allowed: a size counts once two teeth pass in a row.
 */
function fewestRows(suffice: (rows: number) => boolean, from: number, alpha: number): number {
  const span = Math.ceil(2 / Math.min(alpha, 1 - alpha));
  const stride = Math.ceil(span / MOST_PROBES);
  function keepsSufficing(rows: number): boolean {
    for (let more = 0; more <= span; more += stride)
      if (rows + more > LIMITS.rows || !suffice(rows + more)) return false;
    return true;
  }
  let low = from;
  let high = from;
  while (high < LIMITS.rows && !keepsSufficing(high)) [low, high] = [high + 1, Math.min(2 * high, LIMITS.rows)];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (keepsSufficing(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}

/** The chance that the k-th smallest of n scores truly covers at most `share`: its coverage is Beta(k, n + 1 − k). */
function coversAtMost(share: number, k: number, n: number): number {
  return share <= 0 ? 0 : share >= 1 ? 1 : 1 - binomialCdf(k - 1, n, share);
}

/** The fewest covered rows whose Clopper–Pearson interval lies at or above `line`. */
function passMark(rows: number, line: number): number {
  let mark = Math.min(rows + 1, Math.ceil(rows * line + Z * Math.sqrt(rows * line * (1 - line))));
  while (binomialCdf(mark - 2, rows, line) >= 1 - TAIL) mark--;
  while (binomialCdf(mark - 1, rows, line) < 1 - TAIL) mark++;
  return mark;
}

/** What a group needs, from exact distributions. With no tolerance, no table is enough: that reads as LIMITS.rows. */
export function needsOf(
  analysis: Pick<Analysis, 'alpha' | 'tolerance' | 'calibrationConfidence'>,
  leastCalibrationRows = leastRows(analysis.alpha, analysis.calibrationConfidence),
): Needs {
  const { alpha, tolerance, calibrationConfidence } = analysis;
  const confidence = calibrationConfidence ?? DEFAULT_CONFIDENCE;
  const line = 1 - alpha - tolerance;

  function calibratesWell(n: number): boolean {
    const k = thresholdRank(n, alpha, calibrationConfidence);
    const tooHigh = 1 - coversAtMost(1 - alpha + tolerance, k, n);
    return k <= n && 1 - tooHigh - coversAtMost(line, k, n) >= confidence;
  }
  const passes = (rows: number): boolean => 1 - binomialCdf(passMark(rows, line) - 1, rows, 1 - alpha) >= confidence;

  return {
    leastCalibrationRows,
    calibrationRows: fewestRows(calibratesWell, leastCalibrationRows, alpha),
    testRows: line <= 0 ? 1 : fewestRows(passes, 1, alpha),
    confidence,
  };
}

/**
 * About how many more test rows would move the interval clear of the line between on-target and below-target, to two
 * digits. A small group's coverage says little about its next rows, so it is drawn toward the target first.
 */
export function moreTestRows(testRows: number, covered: number, alpha: number, tolerance: number): number {
  const line = Math.max(0, 1 - alpha - tolerance);
  // As many rows as make α/2 one standard error.
  const priorRows = (4 * (1 - alpha)) / alpha;
  const expected = (covered + priorRows * (1 - alpha)) / (testRows + priorRows);
  // Coverage right on the line would never settle; it is unlikely to be nearer to it than a standard error.
  const leastGap = Math.min(alpha / 8, Math.sqrt((alpha * (1 - alpha)) / (testRows + priorRows)));
  const gap = Math.max(Math.abs(expected - line), leastGap);
  // Solves gap·n = Z·√(n·line·(1 − line)) + ½ for √n: the normal test, corrected for continuity.
  const noise = Z * Math.sqrt(line * (1 - line));
  const rows = ((noise + Math.sqrt(noise ** 2 + 2 * gap)) / (2 * gap)) ** 2;
  const more = Math.min(LIMITS.rows, Math.max(1, rows - testRows, testRows / 10));
  const step = 10 ** Math.max(0, Math.floor(Math.log10(more)) - 1);
  return Math.ceil(more / step) * step;
}
