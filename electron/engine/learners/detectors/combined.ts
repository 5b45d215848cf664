import { countAtMost, countBelow, quantilesInPlace } from '../../stats/select';
import { sharedFloats } from '../../stats/shared-arrays';
import { blocks, stopIfCancelled, type Runtime } from '../../runtime';
import { buildNeighbours, type Neighbours } from '../neighbours';
import { knnScores } from './knn';

/** Maps a score to 0 at the train rows' median and to 1 at their 95th percentile. */
interface CommonScale {
  median: number;
  spread: number;
}

/**
 * The higher of two scores that fail in different ways. Distance to neighbours finds one extreme value or an odd
 * combination, and overlooks many mildly rare values. Rarity, from ranks, finds those, and can't tell an extreme value
 * from the largest usual one.
 */
export interface Combined {
  index: Neighbours;
  /** The reference points' values, coordinate by coordinate, each ascending. */
  sortedValues: Float64Array;
  distanceScale: CommonScale;
  rarityScale: CommonScale;
}

const NEIGHBOURS = 10;
const MOST_SCALING_POINTS = 1000;
const LEAST_SPREAD = 1e-6;

/** The sum over coordinates of −log(the share of reference points as far into the nearer tail), as in ECOD (Li et al. 2022). */
function rarityScores(sortedValues: Float64Array, width: number, points: Float64Array, skipped: 0 | 1): Float64Array {
  const count = sortedValues.length / width;
  const scores = new Float64Array(points.length / width);
  for (let j = 0; j < width; j++) {
    const sorted = sortedValues.subarray(j * count, (j + 1) * count);
    for (let i = 0; i < scores.length; i++) {
      const value = points[i * width + j];
      const tail = Math.min(countAtMost(sorted, value), count - countBelow(sorted, value));
      scores[i] -= Math.log((tail + 1 - skipped) / (count + 1 - skipped));
    }
  }
  return scores;
}

function commonScale(scores: Float64Array): CommonScale {
  const [median, high] = quantilesInPlace(scores, [0.5, 0.95]);
  return { median, spread: Math.max(high - median, LEAST_SPREAD) };
}

/** Needs at least two points. The common scale is set by scoring some of them, each against all the others. */
export function fitCombined(points: Float64Array, width: number, runtime: Runtime): Combined {
  const count = points.length / width;
  const index = buildNeighbours(points, width);
  const sortedValues = sharedFloats(points.length);
  for (let j = 0; j < width; j++) {
    for (let i = 0; i < count; i++) sortedValues[j * count + i] = points[i * width + j];
    sortedValues.subarray(j * count, (j + 1) * count).sort();
  }

  const distances = new Float64Array(Math.min(count, MOST_SCALING_POINTS));
  // Evenly spaced in the order of the index's leaves, which spreads them over the whole space.
  const probes = new Float64Array(distances.length * width).map((_, at) => {
    const point = Math.floor(((Math.floor(at / width) + 0.5) * count) / distances.length);
    return index.points[point * width + (at % width)];
  });
  for (const { start, end } of blocks(distances.length, 50)) {
    stopIfCancelled(runtime);
    distances.set(knnScores(index, NEIGHBOURS, probes.subarray(start * width, end * width), 1), start);
  }
  const rarities = rarityScores(sortedValues, width, probes, 1);
  return { index, sortedValues, distanceScale: commonScale(distances), rarityScale: commonScale(rarities) };
}

export function combinedScores(combined: Combined, points: Float64Array): Float64Array {
  const { index, sortedValues, distanceScale, rarityScale } = combined;
  const rarities = rarityScores(sortedValues, index.width, points, 0);
  return knnScores(index, NEIGHBOURS, points).map((distance, i) =>
    Math.max(
      (distance - distanceScale.median) / distanceScale.spread,
      (rarities[i] - rarityScale.median) / rarityScale.spread,
    ),
  );
}
