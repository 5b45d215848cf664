import { selectInPlace } from '../stats/select';
import { sharedFloats, sharedInts } from '../stats/shared-arrays';
import { allRows } from '../stats/rows';

/** A k-d tree (Friedman, Bentley and Finkel 1977). Node i has children 2i + 1 and 2i + 2, which halve its points. */
export interface Neighbours {
  width: number;
  /** The points row by row, in the order of the leaves. */
  points: Float64Array;
  /** Each of those points' index in the input. */
  places: Int32Array;
  /** Each node's bounding box: for each coordinate, the least and the greatest value. */
  boxes: Float64Array;
  /**
   * Each node's lowest input index. Ties go to the lower index, so a search can skip a node that could only lose a tie.
   */
  firstPlaces: Int32Array;
}

/** Nearest first; of two points equally near, the one given first. */
export interface Nearest {
  places: Int32Array;
  squaredDistances: Float64Array;
}

const LEAF_POINTS = 32;

/** Indexes finite points, given row by row. */
export function buildNeighbours(points: Float64Array, width: number): Neighbours {
  const count = width === 0 ? 0 : points.length / width;
  let nodes = 1;
  for (let size = count; size > LEAF_POINTS; size = Math.ceil(size / 2)) nodes = 2 * nodes + 1;
  const places = allRows(count);
  const boxes = sharedFloats(nodes * width * 2);
  const firstPlaces = sharedInts(nodes);

  function grow(node: number, members: Int32Array): void {
    firstPlaces[node] = members[0];
    const axis = measureBox(points, width, members, boxes.subarray(node * width * 2));
    if (2 * node + 1 >= nodes) return;
    const half = members.length >> 1;
    halve(members, half, (place) => points[place * width + axis]);
    grow(2 * node + 1, members.subarray(0, half));
    grow(2 * node + 2, members.subarray(half));
  }
  if (count > 0) grow(0, places);

  const index = { width, points: sharedFloats(points.length), places, boxes, firstPlaces };
  places.forEach((place, i) => index.points.set(points.subarray(place * width, (place + 1) * width), i * width));
  return index;
}

/** Fills in the members' box, and returns the coordinate along which they vary most. */
function measureBox(points: Float64Array, width: number, members: Int32Array, box: Float64Array): number {
  let axis = 0;
  let widest = -1;
  for (let j = 0; j < width; j++) {
    const origin = points[members[0] * width + j];
    let [least, greatest, sum, squares] = [origin, origin, 0, 0];
    for (let i = 0; i < members.length; i++) {
      const value = points[members[i] * width + j];
      if (value < least) least = value;
      if (value > greatest) greatest = value;
      sum += value - origin;
      squares += (value - origin) ** 2;
    }
    box[2 * j] = least;
    box[2 * j + 1] = greatest;
    const spread = squares - (sum * sum) / members.length;
    if (spread > widest) [axis, widest] = [j, spread];
  }
  return axis;
}

/** Moves the `half` members with the least values to the front. Both parts keep their order. */
function halve(members: Int32Array, half: number, valueOf: (place: number) => number): void {
  const values = Float64Array.from(members, valueOf);
  const pivot = selectInPlace(values.slice(), half);
  let tiesInFront = values.reduce((left, value) => left - Number(value < pivot), half);
  let [front, back] = [0, half];
  members.slice().forEach((place, i) => {
    const inFront = values[i] < pivot || (values[i] === pivot && tiesInFront-- > 0);
    members[inFront ? front++ : back++] = place;
  });
}

/** The best points so far, as a heap with the worst on top. */
class NearestHeap implements Nearest {
  readonly places: Int32Array;
  readonly squaredDistances: Float64Array;

  constructor(size: number) {
    this.places = new Int32Array(size).fill(2 ** 31 - 1);
    this.squaredDistances = new Float64Array(size).fill(Infinity);
  }

  private before(distance: number, place: number, slot: number): boolean {
    const other = this.squaredDistances[slot];
    return distance < other || (distance === other && place < this.places[slot]);
  }

  wouldKeep(distance: number, place: number): boolean {
    return this.before(distance, place, 0);
  }

  replaceWorst(distance: number, place: number, size: number = this.places.length): void {
    const { places, squaredDistances } = this;
    let slot = 0;
    for (let child = 1; child < size; child = 2 * slot + 1) {
      if (child + 1 < size && this.before(squaredDistances[child], places[child], child + 1)) child++;
      if (!this.before(distance, place, child)) break;
      squaredDistances[slot] = squaredDistances[child];
      places[slot] = places[child];
      slot = child;
    }
    squaredDistances[slot] = distance;
    places[slot] = place;
  }

  sorted(): Nearest {
    const { places, squaredDistances } = this;
    for (let last = places.length - 1; last > 0; last--) {
      const distance = squaredDistances[last];
      const place = places[last];
      squaredDistances[last] = squaredDistances[0];
      places[last] = places[0];
      this.replaceWorst(distance, place, last);
    }
    return { places, squaredDistances };
  }
}

/**
 * The squared distance to a node's box. It is summed in the order of a point's, so even after rounding no point in the
 * box is nearer.
 */
function boxDistance({ boxes, width }: Neighbours, node: number, query: Float64Array, offset: number): number {
  let sum = 0;
  for (let j = 0, at = node * width * 2; j < width; j++, at += 2) {
    const below = boxes[at] - query[offset + j];
    const above = query[offset + j] - boxes[at + 1];
    // Twice the positive part of each, without a branch to mispredict.
    const gap = 0.5 * (below + Math.abs(below) + (above + Math.abs(above)));
    sum += gap * gap;
  }
  return sum;
}

/** Measures four points at a time, so that the processor can overlap their sums. The last point pads a short group. */
function scanLeaf(
  index: Neighbours,
  start: number,
  end: number,
  query: Float64Array,
  offset: number,
  best: NearestHeap,
): void {
  const { points, places, width } = index;
  const offer = (distance: number, i: number): void => {
    if (i < end && best.wouldKeep(distance, places[i])) best.replaceWorst(distance, places[i]);
  };
  for (let i = start; i < end; i += 4) {
    const at0 = i * width;
    const at1 = Math.min(i + 1, end - 1) * width;
    const at2 = Math.min(i + 2, end - 1) * width;
    const at3 = Math.min(i + 3, end - 1) * width;
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    for (let j = 0; j < width; j++) {
      const value = query[offset + j];
      sum0 += (points[at0 + j] - value) ** 2;
      sum1 += (points[at1 + j] - value) ** 2;
      sum2 += (points[at2 + j] - value) ** 2;
      sum3 += (points[at3 + j] - value) ** 2;
    }
    const worst = best.squaredDistances[0];
    if (sum0 <= worst) offer(sum0, i);
    if (sum1 <= worst) offer(sum1, i + 1);
    if (sum2 <= worst) offer(sum2, i + 2);
    if (sum3 <= worst) offer(sum3, i + 3);
  }
}

/** Finds exactly the `k` points (or all, if fewer) nearest to the finite point that starts at `offset` of `query`. */
export function neighbourSearch(index: Neighbours, k: number): (query: Float64Array, offset: number) => Nearest {
  const { firstPlaces, places } = index;
  const size = Math.min(k, places.length);

  function visit(
    node: number,
    start: number,
    end: number,
    query: Float64Array,
    offset: number,
    best: NearestHeap,
  ): void {
    const left = 2 * node + 1;
    if (left >= firstPlaces.length) return scanLeaf(index, start, end, query, offset, best);
    const middle = start + ((end - start) >> 1);
    const toLeft = boxDistance(index, left, query, offset);
    const toRight = boxDistance(index, left + 1, query, offset);
    const leftFirst = toLeft <= toRight;
    if (leftFirst && best.wouldKeep(toLeft, firstPlaces[left])) visit(left, start, middle, query, offset, best);
    if (best.wouldKeep(toRight, firstPlaces[left + 1])) visit(left + 1, middle, end, query, offset, best);
    if (!leftFirst && best.wouldKeep(toLeft, firstPlaces[left])) visit(left, start, middle, query, offset, best);
  }

  return (query, offset) => {
    const best = new NearestHeap(size);
    if (size > 0) visit(0, 0, places.length, query, offset, best);
    return best.sorted();
  };
}
