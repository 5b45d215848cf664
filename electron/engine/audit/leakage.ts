import { randomStream, sampleRows, shuffle } from '../maths/random';
import { ranksOf } from '../maths/summaries';
import { allRows, gather, type Rows } from '../table/rows';

const MOST_ROWS = 2000;
const LEAST_ROWS = 30;
/** With fewer rows outside the commonest outcome, chance alone can line them up. */
const LEAST_UNCOMMON = 10;

/** Rows enough to judge by, in random order. */
export function leakageRows(rows: Rows): Rows {
  const random = randomStream(0, 'leakage');
  return shuffle(sampleRows(rows, MOST_ROWS, random).slice(), random);
}

/**
 * How nearly a feature determines the outcome, from about 0 to 1: one minus the disagreement between rows that are
 * neighbours in the feature, over that between any two rows (after Chatterjee 2021). It fits nothing, so it sees any
 * shape. The rows must be in random order, which breaks ties.
 */
export function determination(feature: Float64Array, outcomes: Float64Array, areClasses: boolean): number {
  const order = allRows(feature.length)
    .filter((i) => !Number.isNaN(feature[i]))
    .sort((a, b) => feature[a] - feature[b] || a - b);
  if (order.length < Math.max(LEAST_ROWS, feature.length / 2)) return 0;
  const y = areClasses ? gather(outcomes, order) : ranksOf(gather(outcomes, order));
  const counts = new Map<number, number>();
  for (const value of y) counts.set(value, (counts.get(value) ?? 0) + 1);
  if (y.length - Math.max(...counts.values()) < LEAST_UNCOMMON) return 0;

  let neighbours = 0;
  for (let i = 1; i < y.length; i++) neighbours += areClasses ? Number(y[i] !== y[i - 1]) : (y[i] - y[i - 1]) ** 2;
  const anyTwo = areClasses
    ? [...counts.values()].reduce((sum, count) => sum + count * (1 - count / y.length), 0)
    : y.reduce((sum, rank) => sum + 2 * (rank - 0.5) ** 2, 0);
  return 1 - neighbours / anyTwo;
}
