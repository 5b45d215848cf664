import { dot } from './normal-equations';

export interface Objective {
  /** The value at a point; writes the gradient there. */
  evaluate(point: Float64Array, gradient: Float64Array): number;
  /** Multiplies a vector by a rough inverse of the Hessian, in place. */
  precondition(vector: Float64Array): void;
}

/** One of the pairs (s, y) from which L-BFGS estimates the Hessian. */
interface Correction {
  step: Float64Array;
  /** The change in the gradient over that step. */
  change: Float64Array;
  curvature: number;
}

const KEPT_CORRECTIONS = 12;
const MOST_ITERATIONS = 200;
const MOST_HALVINGS = 30;
const TOLERANCE = 1e-8;

function inner(a: Float64Array, b: Float64Array): number {
  return dot(a, 0, b, 0, a.length);
}

function plus(a: Float64Array, times: number, b: Float64Array): Float64Array {
  return a.map((value, i) => value + times * b[i]);
}

/** The gradient times the estimated inverse Hessian. The newest correction comes first. */
function twoLoopRecursion(gradient: Float64Array, corrections: Correction[], objective: Objective): Float64Array {
  let direction: Float64Array = gradient.slice();
  const amounts = corrections.map(({ step, change, curvature }) => {
    const amount = inner(step, direction) / curvature;
    direction = plus(direction, -amount, change);
    return amount;
  });
  objective.precondition(direction);
  if (corrections.length > 0) {
    const shaped = corrections[0].change.slice();
    objective.precondition(shaped);
    const scale = corrections[0].curvature / inner(corrections[0].change, shaped);
    direction = direction.map((value) => value * scale);
  }
  return corrections.reduceRight(
    (sum, { step, change, curvature }, i) => plus(sum, amounts[i] - inner(change, sum) / curvature, step),
    direction,
  );
}

/** The minimum of a smooth convex function, by L-BFGS from the origin (Nocedal 1980). */
export function minimise(objective: Objective, size: number): Float64Array {
  let point: Float64Array = new Float64Array(size);
  let gradient = new Float64Array(size);
  let value = objective.evaluate(point, gradient);
  let corrections: Correction[] = [];
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const direction = twoLoopRecursion(gradient, corrections, objective);
    const slope = inner(direction, gradient);
    if (!(slope > TOLERANCE * (1 + Math.abs(value)))) break;
    // A backtracking line search, until the Armijo condition holds.
    const nextGradient = new Float64Array(size);
    let next = plus(point, -1, direction);
    let nextValue = objective.evaluate(next, nextGradient);
    for (let halvings = 1; !(nextValue <= value - 1e-4 * slope * 2 ** (1 - halvings)); halvings++) {
      if (halvings > MOST_HALVINGS) return point;
      next = plus(point, -(2 ** -halvings), direction);
      nextValue = objective.evaluate(next, nextGradient);
    }
    const step = plus(next, -1, point);
    const change = plus(nextGradient, -1, gradient);
    const curvature = inner(step, change);
    if (curvature > 0) corrections = [{ step, change, curvature }, ...corrections].slice(0, KEPT_CORRECTIONS);
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}
