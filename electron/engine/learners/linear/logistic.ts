import { stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { designBlocks, fitDesign, type Design } from '../design-matrix';
import type { Examples } from '../job';
import { scoreCount, softmax, surprise } from '../softmax';
import { minimise } from './minimise';
import { addRow, factorise, linearScore, solveInPlace } from './normal-equations';

/** A larger design matrix is rebuilt on each pass, not kept. */
const MOST_KEPT_CELLS = 2 ** 24;
/** Classes that a plane separates have no finite fit without some penalty. */
const LEAST_RIDGE = 1e-6;
/** A typical p(1 − p). XᵀX times this approximates the Hessian, and is the preconditioner. */
const TYPICAL_WEIGHT = 0.125;

/** Minimises the log loss plus ridge / 2 × the squared slopes. Coefficients are scores × (width + 1). */
export function fitLogistic(
  ridge: number,
  classes: number,
  { features, y }: Examples,
  rows: Rows,
  runtime: Runtime,
): { design: Design; coefficients: Float64Array } {
  const design = fitDesign(features, rows);
  const { width } = design;
  const size = width + 1;
  const penalty = Math.max(ridge, LEAST_RIDGE);
  const factor = factorise(design, features, rows, penalty / TYPICAL_WEIGHT, runtime);
  const kept = rows.length * width <= MOST_KEPT_CELLS ? [...designBlocks(design, features, rows)] : undefined;
  const scores = new Float64Array(scoreCount(classes));
  const firstScored = classes - scores.length;
  const p = new Float64Array(classes);

  const evaluate = (point: Float64Array, gradient: Float64Array): number => {
    gradient.set(point.map((value, j) => (j % size > 0 ? penalty : LEAST_RIDGE) * value));
    let loss = point.reduce((sum, value, j) => sum + (value * gradient[j]) / 2, 0);
    for (const { matrix, start, end } of kept ?? designBlocks(design, features, rows)) {
      stopIfCancelled(runtime);
      for (let i = 0; i < end - start; i++) {
        const code = y[rows[start + i]];
        for (let s = 0; s < scores.length; s++) scores[s] = linearScore(point, s * size, matrix, i, width);
        softmax(scores, 0, classes, p, 0);
        loss += surprise(p[code]);
        for (let s = 0; s < scores.length; s++) {
          addRow(gradient, s * size, p[firstScored + s] - Number(code === firstScored + s), matrix, i, width);
        }
      }
    }
    return loss;
  };
  const precondition = (vector: Float64Array): void => {
    for (let first = 0; first < vector.length; first += size)
      solveInPlace(factor, vector.subarray(first, first + size));
    for (let j = 0; j < vector.length; j++) vector[j] /= TYPICAL_WEIGHT;
  };
  return { design, coefficients: minimise({ evaluate, precondition }, scores.length * size) };
}
