import type { Features } from '../../data/inputs';
import { gatherPresent, type Rows } from '../../stats/rows';
import { rarityDistance, robustScale } from './robust-scale';

/**
 * How one feature becomes coordinates. A number has one robustly scaled coordinate, which is 0 when it is missing. Each
 * value also has a state: missing, a category's level, a present number, or a number that differs from a feature that
 * was constant. States are one-hot encoded: the commonest is the origin, and each other one has a coordinate, on which
 * rarer states lie further out.
 */
interface Placement {
  centre: number;
  /** 0 for a category, and for a number that was constant or empty: these have no scaled coordinate. */
  scale: number;
  coordinate: number;
  /** Each state's coordinate; UNSEEN for a state that no train row had. */
  stateCoordinates: Int32Array;
  stateDistances: Float64Array;
  unseenDistance: number;
}

/** Mixed features as points with finite coordinates, in which distance means something. */
export interface Space {
  placements: Placement[];
  width: number;
}

/** The coordinate shared by all states that no train row had. It is 0 for every train row. */
export const UNSEEN = 0;
const MISSING = 0;
const PRESENT = 1;
const OFF_CONSTANT = 2;
/** A feature has at most this many coordinates for its states. The rarest states share the last. */
const MOST_STATE_COORDINATES = 24;
/** Coordinates are clipped to this, so that their squares stay finite. */
const FURTHEST = 1e12;

function stateOf(value: number, isCategory: boolean, centre: number, scale: number): number {
  if (Number.isNaN(value)) return MISSING;
  if (isCategory) return value + 1;
  return scale > 0 || value === centre ? PRESENT : OFF_CONSTANT;
}

function place(column: Float64Array, rows: Rows, levelCount: number, space: Space): Placement {
  const present = gatherPresent(column, rows);
  const { centre, scale } = levelCount === 0 && present.length > 0 ? robustScale(present) : { centre: 0, scale: 0 };
  const coordinate = scale > 0 ? space.width++ : UNSEEN;

  const counts = new Int32Array(levelCount > 0 ? levelCount + 1 : OFF_CONSTANT + 1);
  counts[MISSING] = rows.length - present.length;
  for (let i = 0; i < present.length; i++) counts[stateOf(present[i], levelCount > 0, centre, scale)]++;
  const seen = [...counts.keys()].filter((state) => counts[state] > 0).sort((a, b) => counts[b] - counts[a]);
  // The Good–Turing estimate of the chance of a new state: where many levels occur once, a new one is likely.
  const unseenShare = (seen.filter((state) => counts[state] === 1).length + 1) / (rows.length + 1);
  const unseenDistance = rarityDistance(unseenShare);

  const stateCoordinates = new Int32Array(counts.length).fill(UNSEEN);
  const stateDistances = new Float64Array(counts.length).fill(unseenDistance);
  const sharedRows = seen.slice(MOST_STATE_COORDINATES).reduce((sum, state) => sum + counts[state], 0);
  stateDistances[seen[0]] = 0;
  for (let rank = 1; rank < seen.length; rank++) {
    if (rank <= MOST_STATE_COORDINATES) space.width++;
    const alike = rank < MOST_STATE_COORDINATES ? counts[seen[rank]] : sharedRows;
    stateCoordinates[seen[rank]] = space.width - 1;
    stateDistances[seen[rank]] = rarityDistance(alike / rows.length);
  }
  return { centre, scale, coordinate, stateCoordinates, stateDistances, unseenDistance };
}

/** Learns the space from at least one row. */
export function fitSpace(features: Features, rows: Rows): Space {
  const space: Space = { placements: [], width: UNSEEN + 1 };
  features.columns.forEach((column, j) => {
    space.placements.push(place(column, rows, features.levelCounts[j], space));
  });
  return space;
}

/** Which coordinates are scaled numbers; the others mark states. */
export function scaledCoordinates(space: Space): Set<number> {
  return new Set(space.placements.filter(({ scale }) => scale > 0).map(({ coordinate }) => coordinate));
}

function addFeature(
  placement: Placement,
  column: Float64Array,
  isCategory: boolean,
  rows: Rows,
  points: Float64Array,
): void {
  const { centre, scale, coordinate, stateCoordinates, stateDistances, unseenDistance } = placement;
  const width = points.length / rows.length;
  for (let i = 0, at = 0; i < rows.length; i++, at += width) {
    const value = column[rows[i]];
    const state = stateOf(value, isCategory, centre, scale);
    if (scale > 0 && state === PRESENT) {
      const scaled = (value - centre) / scale;
      points[at + coordinate] = Math.abs(scaled) < FURTHEST ? scaled : value < centre ? -FURTHEST : FURTHEST;
    }
    const distance = state < stateDistances.length ? stateDistances[state] : unseenDistance;
    if (distance === 0) continue;
    const target = at + (state < stateCoordinates.length ? stateCoordinates[state] : UNSEEN);
    points[target] = Math.sqrt(points[target] ** 2 + distance ** 2);
  }
}

/** The rows as points, row by row. `points`, if given, is overwritten. */
export function pointsOf(
  space: Space,
  features: Features,
  rows: Rows,
  points: Float64Array = new Float64Array(rows.length * space.width),
): Float64Array {
  points.fill(0);
  space.placements.forEach((placement, j) => {
    addFeature(placement, features.columns[j], features.levelCounts[j] > 0, rows, points);
  });
  return points;
}
