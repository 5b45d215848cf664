import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import type { Comparison } from '#shared/results/comparisons';
import { Moments, unitScale } from './moments';
import { Z } from './proportions';
import { gather, type Rows } from './rows';
import { countAtMost, countBelow } from './select';
import { tFor, twoSidedT } from './student';
import { meanAt } from './summaries';

export type PairedResult = Pick<Comparison, 'modelValue' | 'challengerValue' | 'difference' | 'ci' | 'pValue'>;

const UNMEASURED: PairedResult = { modelValue: null, challengerValue: null, difference: null, ci: null, pValue: null };

/** Two values this close, for their size, differ by rounding alone. */
const ROUNDING = 1e-12;

/**
 * With no variance there is no t or z. No difference is then p = 1, and one that every row shares gets the sign test's
 * p, so that two or three rows which happen to agree name no winner.
 */
function withoutVariance(difference: number, standardError: number, rows: number): number | undefined {
  if (standardError > ROUNDING * Math.abs(difference)) return undefined;
  return difference === 0 ? 1 : 2 ** (1 - rows);
}

/** The paired t test of two models' mean losses over the same places. */
export function pairedT(model: Float64Array, challenger: Float64Array, places: Rows): PairedResult {
  const { length } = places;
  if (length === 0) return UNMEASURED;
  const scale = unitScale(places, model, challenger);
  const differences = new Moments();
  for (let i = 0; i < length; i++) {
    const difference = challenger[places[i]] - model[places[i]];
    differences.add(Math.abs(difference) <= ROUNDING * model[places[i]] ? 0 : difference * scale);
  }
  const difference = differences.mean / scale;
  if (!Number.isFinite(difference)) return UNMEASURED;
  const means = { modelValue: meanAt(model, places), challengerValue: meanAt(challenger, places), difference };
  if (length < 2) return { ...UNMEASURED, ...means };
  const standardError = Math.sqrt(differences.variance / length) / scale;
  const half = tFor(0.025, length - 1) * standardError;
  return {
    ...means,
    ci: [difference - half, difference + half],
    pValue: withoutVariance(difference, standardError, length) ?? twoSidedT(difference / standardError, length - 1),
  };
}

/** For each of `places`, how many of `others` score lower, a tie counting a half. */
function placements(scores: Float64Array, places: Rows, others: Rows): Float64Array {
  const sorted = gather(scores, others, new Float64Array(others.length)).sort();
  return gather(scores, places, new Float64Array(places.length)).map(
    (score) => (countBelow(sorted, score) + countAtMost(sorted, score)) / 2,
  );
}

const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** What one outcome's rows add to the variance of the difference in AUC. */
function varianceFrom(model: Float64Array, challenger: Float64Array, others: number): number {
  const differences = new Moments();
  for (let i = 0; i < model.length; i++) differences.add(challenger[i] - model[i]);
  return differences.variance / others ** 2 / model.length;
}

/** DeLong's paired test of two AUCs (DeLong, DeLong and Clarke-Pearson 1988), in n log n. `y` is 1 for an event. */
export function pairedDeLong(
  model: Float64Array,
  challenger: Float64Array,
  y: Float64Array,
  places: Rows,
): PairedResult {
  const [events, nonEvents] = [1, 0].map((outcome) => places.filter((place) => y[place] === outcome));
  const fewest = Math.min(events.length, nonEvents.length);
  if (fewest === 0) return UNMEASURED;
  const [modelWins, challengerWins] = [model, challenger].map((scores) => placements(scores, events, nonEvents));
  const [modelValue, challengerValue] = [modelWins, challengerWins].map(
    (wins) => total(wins) / (events.length * nonEvents.length),
  );
  const difference = challengerValue - modelValue;
  if (fewest < 2) return { ...UNMEASURED, modelValue, challengerValue, difference };
  const standardError = Math.sqrt(
    varianceFrom(modelWins, challengerWins, nonEvents.length) +
      varianceFrom(placements(model, nonEvents, events), placements(challenger, nonEvents, events), events.length),
  );
  return {
    modelValue,
    challengerValue,
    difference,
    ci: [difference - Z * standardError, difference + Z * standardError],
    pValue:
      withoutVariance(difference, standardError, fewest) ?? 2 * normalCdf(-Math.abs(difference) / standardError, 0, 1),
  };
}
