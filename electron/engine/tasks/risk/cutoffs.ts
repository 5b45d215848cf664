import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import type { Analysis } from '#shared/analysis/schema';
import type { CutoffRule } from '#shared/results/risk';
import { PREDICTIVE_CONFIDENCE, promiseOf } from '#shared/specs/tasks/risk-promises';
import { balance, type Balancing, type Calibrated, type Sample } from '../../calibration/balancing';
import type { Stratum } from '../../calibration/stratum';
import type { Runtime } from '../../runtime';
import { leastRows } from '../../stats/rank';
import { allRows, gather, gatherInts, type Rows, rowsWhere } from '../../stats/rows';
import { countAtMost } from '../../stats/select';

export type OnePromise = NonNullable<CutoffRule['promise']>;

/**
 * A promise of sensitivity or NPV needs a cut-off that is low enough, and one of specificity or PPV a cut-off that is
 * high enough. Scores times this sign make both a threshold that is the safer the larger it is, as in every other task.
 */
export const CAUTION: Record<OnePromise, 1 | -1> = { sensitivity: -1, npv: -1, specificity: 1, ppv: 1 };

/** The outcome whose calibration rows alone set a promise's cut-off. */
const SET_BY: Partial<Record<OnePromise, number>> = { sensitivity: 1, specificity: 0 };

/** The promises of an analysis: under `both`, that of the cut-off that rules out, then of the one that rules in. */
export function promisesOf({ method: { promise } }: Pick<Analysis, 'method'>): OnePromise[] {
  if (promise === undefined) return [];
  return promise === 'both' ? ['sensitivity', 'specificity'] : [promise];
}

export function calibratingOutcomes(analysis: Pick<Analysis, 'method'>): number[] {
  return promisesOf(analysis).flatMap((promise) => SET_BY[promise] ?? []);
}

export interface RiskBalancing extends Balancing {
  ruleIn?: Balancing;
}

/** Learn then test tries this many cut-offs, and shares the chance of an error out among them. */
const CANDIDATES = 20;

/** The fewest calibration rows that can give a cut-off. For NPV and PPV, one candidate and enough rows beyond it. */
export function leastCutoffRows({ method, alpha, calibrationConfidence }: Analysis): number {
  if (!promiseOf(method).predictive) return leastRows(alpha, calibrationConfidence);
  return 1 + leastRows(alpha, 1 - (1 - (calibrationConfidence ?? PREDICTIVE_CONFIDENCE)) / CANDIDATES);
}

/**
 * The least cautious candidate beyond which, with the confidence asked for, at most α of the rows are wrong (learn then
 * test: Angelopoulos and others 2021). `isWrong` is an event for NPV, and a non-event for PPV.
 */
function learnThenTest(
  scores: Float64Array,
  members: Rows,
  isWrong: (place: number) => boolean,
  analysis: Analysis,
): Stratum {
  const { alpha, calibrationConfidence = PREDICTIVE_CONFIDENCE } = analysis;
  const sorted = gather(scores, members).sort();
  const wrong = gather(scores, members.filter(isWrong)).sort();
  for (let j = CANDIDATES; j >= 1 && members.length > 0; j--) {
    const threshold = sorted[sorted.length - Math.ceil((j * sorted.length) / CANDIDATES)];
    const beyond = sorted.length - countAtMost(sorted, threshold);
    const errors = wrong.length - countAtMost(wrong, threshold);
    if (beyond > 0 && binomialCdf(errors, beyond, alpha) <= (1 - calibrationConfidence) / CANDIDATES)
      return { members, threshold };
  }
  return { members, threshold: Infinity, isUnattainable: members.length >= leastCutoffRows(analysis) };
}

/** Each promise's own view of the calibration rows, which stays while α and the balance change. */
const samples = new WeakMap<Sample, Partial<Record<OnePromise, Sample>>>();

function sampleFor(promise: OnePromise, sample: Sample): Sample {
  const { scores, cells, classes } = sample;
  const known = samples.get(sample) ?? {};
  samples.set(sample, known);
  if (known[promise]) return known[promise];
  const outcome = SET_BY[promise];
  const places =
    outcome === undefined ? allRows(scores.length) : rowsWhere(scores.length, (place) => classes![place] === outcome);
  const own = gather(scores, places);
  for (let i = 0; i < own.length; i++) own[i] *= CAUTION[promise];
  return (known[promise] = { scores: own, cells: gatherInts(cells, places) });
}

function thresholdsOf(promise: OnePromise, calibrated: Calibrated, analysis: Analysis, runtime: Runtime): Balancing {
  const sample = sampleFor(promise, calibrated.sample);
  if (promise in SET_BY) return balance({ ...calibrated, sample }, analysis, runtime);
  const isWrong = (place: number): boolean => calibrated.sample.classes![place] === Number(promise === 'npv');
  const rule = (members: Rows): Stratum => learnThenTest(sample.scores, members, isWrong, analysis);
  return { ...balance({ ...calibrated, sample }, analysis, runtime, rule), isUnranked: true };
}

/** Class-conditional conformal prediction; with a confidence, the Neyman–Pearson umbrella rule (Tong, Feng, Li 2018). */
export function riskThresholds(calibrated: Calibrated, analysis: Analysis, runtime: Runtime): RiskBalancing {
  if (analysis.method.kind === 'as-given') return balance(calibrated, analysis, runtime);
  const [first, ruleIn] = promisesOf(analysis).map((promise) => thresholdsOf(promise, calibrated, analysis, runtime));
  return { ...first, ruleIn };
}
