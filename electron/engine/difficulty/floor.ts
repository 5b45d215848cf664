import { rootMeanSquare } from './spread';

/** Of the root mean square of u; entropy and margin, which end at 1, take it as it is. */
export const FLOOR_SHARE = 0.05;

/** A model of log σ gives this little when every residual is 0. */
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
