import { randomStream, sampleRows, type Random } from '../../stats/random';
import { sharedFloats, sharedInts } from '../../stats/shared-arrays';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { allRows } from '../../stats/rows';
import { UNSEEN } from './space';

/**
 * Liu, Ting and Zhou (2008). Every tree is stored complete, node i having children 2i and 2i + 1, so that scoring
 * takes DEPTH steps and no branch. A leaf above the last level gives its path length to every slot beneath it.
 */
export interface IsolationForest {
  /** The coordinate that each node splits on. Each tree has SLOTS entries, of which the first is unused. */
  coordinates: Int32Array;
  thresholds: Float64Array;
  /** The path length at each of a tree's SLOTS leaves. */
  pathLengths: Float64Array;
  /** How many points each tree was grown on. */
  sampleSize: number;
}

const DEPTH = 8;
const SLOTS = 2 ** DEPTH;

/** The mean depth at which random splits isolate one of `count` points. */
function expectedDepth(count: number): number {
  let harmonic = 0;
  for (let i = 2; i <= count; i++) harmonic += 1 / i;
  return 2 * harmonic;
}

/** A uniform cut of a coordinate drawn from those on which the members differ. Reorders `candidates`. */
function drawSplit(
  points: Float64Array,
  members: Int32Array,
  candidates: Int32Array,
  random: Random,
): { coordinate: number; threshold: number } | undefined {
  const width = candidates.length;
  for (let left = width; left > 0; left--) {
    const drawn = Math.floor(random() * left);
    const coordinate = candidates[drawn];
    candidates[drawn] = candidates[left - 1];
    candidates[left - 1] = coordinate;
    let least = Infinity;
    let greatest = -Infinity;
    for (let i = 0; i < members.length; i++) {
      const value = points[members[i] * width + coordinate];
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    if (least < greatest) return { coordinate, threshold: least + random() * (greatest - least) };
  }
  return undefined;
}

function growTree(
  forest: IsolationForest,
  tree: number,
  points: Float64Array,
  width: number,
  sample: Int32Array,
  random: Random,
): void {
  const base = tree * SLOTS;
  const candidates = new Int32Array(width).map((_, coordinate) => coordinate);
  function grow(node: number, depth: number, members: Int32Array): void {
    const split = depth < DEPTH && members.length > 1 ? drawSplit(points, members, candidates, random) : undefined;
    if (!split) {
      const span = SLOTS >> depth;
      const first = base + node * span - SLOTS;
      forest.pathLengths.fill(depth + expectedDepth(members.length), first, first + span);
      return;
    }
    forest.coordinates[base + node] = split.coordinate;
    forest.thresholds[base + node] = split.threshold;
    let below = 0;
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      if (points[member * width + split.coordinate] > split.threshold) continue;
      members[i] = members[below];
      members[below++] = member;
    }
    grow(2 * node, depth + 1, members.subarray(0, below));
    grow(2 * node + 1, depth + 1, members.subarray(below));
  }
  grow(1, 0, sample);
}

/** Needs at least two points. */
export function fitIsolationForest(
  points: Float64Array,
  width: number,
  trees: number,
  seed: number,
  runtime: Runtime,
): IsolationForest {
  const everyPoint = allRows(points.length / width);
  const forest = {
    coordinates: sharedInts(trees * SLOTS),
    thresholds: sharedFloats(trees * SLOTS),
    pathLengths: sharedFloats(trees * SLOTS),
    sampleSize: Math.min(SLOTS, everyPoint.length),
  };
  for (let tree = 0; tree < trees; tree++) {
    stopIfCancelled(runtime);
    const random = randomStream(seed, 'isolation-tree', tree);
    growTree(forest, tree, points, width, sampleRows(everyPoint, SLOTS, random).slice(), random);
  }
  return forest;
}

/**
 * Walks four points down a tree at once, so that the processor can overlap their steps. The last pads a short group.
 */
function addPathLengths(
  forest: IsolationForest,
  base: number,
  points: Float64Array,
  width: number,
  sums: Float64Array,
): void {
  const { coordinates, thresholds, pathLengths } = forest;
  const last = sums.length - 1;
  const leaves = base - SLOTS;
  for (let i = 0; i <= last; i += 4) {
    const at0 = i * width;
    const at1 = Math.min(i + 1, last) * width;
    const at2 = Math.min(i + 2, last) * width;
    const at3 = Math.min(i + 3, last) * width;
    let node0 = 1;
    let node1 = 1;
    let node2 = 1;
    let node3 = 1;
    for (let depth = 0; depth < DEPTH; depth++) {
      node0 = (node0 << 1) | +(points[(at0 + coordinates[base | node0]) | 0] > thresholds[base | node0]);
      node1 = (node1 << 1) | +(points[(at1 + coordinates[base | node1]) | 0] > thresholds[base | node1]);
      node2 = (node2 << 1) | +(points[(at2 + coordinates[base | node2]) | 0] > thresholds[base | node2]);
      node3 = (node3 << 1) | +(points[(at3 + coordinates[base | node3]) | 0] > thresholds[base | node3]);
    }
    sums[i] += pathLengths[leaves + node0];
    if (i + 1 <= last) sums[i + 1] += pathLengths[leaves + node1];
    if (i + 2 <= last) sums[i + 2] += pathLengths[leaves + node2];
    if (i + 3 <= last) sums[i + 3] += pathLengths[leaves + node3];
  }
}

/** From 0 to 1; about a half for an ordinary point. */
export function isolationScores(forest: IsolationForest, points: Float64Array, width: number): Float64Array {
  const trees = forest.pathLengths.length / SLOTS;
  const sums = new Float64Array(points.length / width);
  for (let tree = 0; tree < trees; tree++) addPathLengths(forest, tree * SLOTS, points, width, sums);
  const usualDepth = expectedDepth(forest.sampleSize);
  // No tree splits on the UNSEEN coordinate, which is 0 for all train rows, so it is taken off the path length instead.
  return sums.map((sum, i) => 2 ** (-Math.max(0, sum / trees - points[i * width + UNSEEN]) / usualDepth));
}
