import { rootMeanSquare } from './spread';

/**
 * The default floor, as a share of u's root mean square. Entropy and margin are at most 1, and use it as the floor
 * itself.
 */
export const FLOOR_SHARE = 0.05;

/** A floor below this counts as 0: when every residual is 0, a model of log σ gives a tiny number instead. */
const AS_GOOD_AS_ZERO = 1e-100;

/** When u is 0 on every train row, any positive floor serves as well as another. */
export function defaultFloor(u: Float64Array): number {
  const floor = FLOOR_SHARE * rootMeanSquare(u.filter(Number.isFinite));
  return floor > AS_GOOD_AS_ZERO && floor < Infinity ? floor : 1;
}

export function raiseToFloor(u: Float64Array, floor: number): Float64Array {
  for (let i = 0; i < u.length; i++) u[i] = u[i] > floor ? Math.min(u[i], Number.MAX_VALUE) : floor;
  return u;
}
