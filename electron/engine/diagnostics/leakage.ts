import { randomStream, shuffle, thinned } from '../stats/random';
import { countAtMost, countBelow } from '../stats/select';
import { ranksOf } from '../stats/summaries';
import type { Rows } from '../stats/rows';

const MOST_ROWS = 2000;
const LEAST_ROWS = 30;
/** With fewer rows outside the commonest outcome, chance alone can line them up. */
const LEAST_UNCOMMON = 10;

/** Rows enough to judge by, in random order. */
export function leakageRows(rows: Rows): Rows {
  return shuffle(thinned(rows, MOST_ROWS).slice(), randomStream(0, 'leakage'));
}

/** The outcomes of the rows that have the feature, in its order. The sort is stable, so ties keep their random order. */
function inOrderOf(feature: Float64Array, outcomes: Float64Array): Float64Array {
  const sorted = feature.filter((value) => !Number.isNaN(value)).sort();
  const placed = new Int32Array(sorted.length);
  const ordered = new Float64Array(sorted.length);
  feature.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    const first = countBelow(sorted, value);
    ordered[first + placed[first]++] = outcomes[row];
  });
  return ordered;
}

/** What each row's outcome would differ from another's by, summed: mismatches of classes, or squares of ranks. */
function disagreementOfAnyTwo(y: Float64Array, areClasses: boolean): number {
  const sorted = y.toSorted();
  const counts: number[] = [];
  for (let first = 0; first < y.length; first += counts.at(-1) as number)
    counts.push(countAtMost(sorted, sorted[first]) - first);
  if (y.length - Math.max(...counts) < LEAST_UNCOMMON) return 0;
  if (areClasses) return counts.reduce((sum, count) => sum + count * (1 - count / y.length), 0);
  const mean = y.reduce((sum, rank) => sum + rank) / y.length;
  return y.reduce((sum, rank) => sum + 2 * (rank - mean) ** 2, 0);
}

/**
 * Gives how nearly a feature determines these outcomes, from about 0 to 1: one minus the disagreement between rows
 * that are neighbours in the feature, over that between any two rows (after Chatterjee 2021). It fits nothing, so it
 * sees any shape. The rows must be in random order.
 */
export function determinationOf(outcomes: Float64Array, areClasses: boolean): (feature: Float64Array) => number {
  const compared = areClasses ? outcomes : ranksOf(outcomes);
  const ofAll = disagreementOfAnyTwo(compared, areClasses);
  return (feature) => {
    const y = inOrderOf(feature, compared);
    if (y.length < Math.max(LEAST_ROWS, feature.length / 2)) return 0;
    const anyTwo = y.length === feature.length ? ofAll : disagreementOfAnyTwo(y, areClasses);
    let neighbours = 0;
    for (let i = 1; i < y.length; i++) neighbours += areClasses ? Number(y[i] !== y[i - 1]) : (y[i] - y[i - 1]) ** 2;
    return anyTwo > 0 ? 1 - neighbours / anyTwo : 0;
  };
}
