import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import { SIGNIFICANCE } from './coverage-tests';

/** The changes that are looked for: the odds of a miss grow by one of these factors. */
const ODDS_RATIOS = [1.5, 2, 4];

/** How often a drop must raise the alarm to be called detectable. */
const POWER = 0.8;

function logSum(terms: number[]): number {
  const most = Math.max(...terms);
  return most === -Infinity ? most : most + Math.log(terms.reduce((sum, term) => sum + Math.exp(term - most), 0));
}

const logMean = (terms: number[]): number => logSum(terms) - Math.log(terms.length);

/** The prior weight of a change that starts in period t. The weights of all later periods add up to 1 / (t + 1). */
const logWeight = (t: number): number => -Math.log(t * (t + 1));

/** The likelihood of these counts when the odds of a miss are `ratio` times those of `rate`, over that at `rate`. */
function logLikelihoodRatio(rows: number, misses: number, rate: number, ratio: number): number {
  return misses * Math.log(ratio) - rows * Math.log1p(rate * (ratio - 1));
}

/** By Ville's inequality, one sound series in `series` / 0.05 ever reaches this. */
export function logAlarmLimit(series: number): number {
  return Math.log(series / SIGNIFICANCE);
}

/**
 * An e-process against a miss rate of at most `rate`, mixed over the size of a change and the period in which it
 * starts. Each call takes the next period's counts, and gives the logarithm of the evidence so far.
 */
export function evidenceProcess(rate: number): (rows: number, misses: number) => number {
  let t = 0;
  // For each ratio, the weighted sum of the likelihood ratios of every start so far.
  let started = ODDS_RATIOS.map(() => -Infinity);
  return (rows, misses) => {
    t++;
    started = started.map(
      (sum, i) => logSum([sum, logWeight(t)]) + logLikelihoodRatio(rows, misses, rate, ODDS_RATIOS[i]),
    );
    return logSum([logMean(started), -Math.log(t + 1)]);
  };
}

/**
 * The miss rate at which `rows`, from period `start` on, raise the alarm four times in five; null if none does. It
 * counts only the evidence for that very start, so the true chance is a little higher.
 */
export function detectableMissRate(rows: number, start: number, rate: number, logLimit: number): number | null {
  const alarms = (misses: number): boolean =>
    logWeight(start) + logMean(ODDS_RATIOS.map((ratio) => logLikelihoodRatio(rows, misses, rate, ratio))) >= logLimit;
  if (!alarms(rows)) return null;
  let [quiet, loud] = [0, rows];
  while (loud - quiet > 1) {
    const middle = (quiet + loud) >>> 1;
    if (alarms(middle)) loud = middle;
    else quiet = middle;
  }
  // P(Binomial(rows, p) ≥ loud) is the beta distribution function at p.
  return betaQuantile(POWER, loud, rows - loud + 1);
}
