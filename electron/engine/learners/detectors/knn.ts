import { randomStream, sampleRows } from '../../stats/random';
import type { Rows } from '../../stats/rows';
import { neighbourSearch, type Neighbours } from '../neighbours';

const MOST_REFERENCE_ROWS = 5000;
const LEAST_REFERENCE_ROWS = 1000;
const MOST_REFERENCE_VALUES = 60_000;

/** A seeded sample, smaller for wide points, so that the cost of scoring a row has a ceiling. */
export function referenceRows(rows: Rows, width: number, seed: number): Rows {
  const affordable = Math.max(LEAST_REFERENCE_ROWS, Math.floor(MOST_REFERENCE_VALUES / width));
  return sampleRows(rows, Math.min(MOST_REFERENCE_ROWS, affordable), randomStream(seed, 'detector-reference'));
}

/** Each point's mean distance to its nearest neighbours. `skipped` is 1 for points that are in the index themselves. */
export function knnScores(
  index: Neighbours,
  neighbours: number,
  points: Float64Array,
  skipped: 0 | 1 = 0,
): Float64Array {
  const search = neighbourSearch(index, neighbours + skipped);
  return new Float64Array(points.length / index.width).map((_, i) => {
    const { squaredDistances } = search(points, i * index.width);
    let sum = 0;
    for (let rank = skipped; rank < squaredDistances.length; rank++) sum += Math.sqrt(squaredDistances[rank]);
    return sum / (squaredDistances.length - skipped);
  });
}
