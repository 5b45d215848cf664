import { stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { designBlocks, fitDesign, type Design } from '../design-matrix';
import type { Examples } from '../job';
import { addRow, factorise, linearScore, solveInPlace, type Factor } from './normal-equations';

/**
 * Passes of iterative refinement, which recover the digits that the normal equations lose by squaring the condition
 * number.
 */
const PASSES = 3;

export function fitRidge(
  ridge: number,
  { features, y }: Examples,
  rows: Rows,
  runtime: Runtime,
): { design: Design; factor: Factor; coefficients: Float64Array } {
  const design = fitDesign(features, rows);
  const factor = factorise(design, features, rows, ridge, runtime);
  const coefficients = new Float64Array(factor.size);
  coefficients[0] = y[rows[0]];
  for (let pass = 0; pass < PASSES; pass++) {
    const gradient = coefficients.map((value, j) => (j > 0 ? -ridge * value : 0));
    for (const { matrix, start, end } of designBlocks(design, features, rows)) {
      stopIfCancelled(runtime);
      for (let i = 0; i < end - start; i++) {
        const residual = y[rows[start + i]] - linearScore(coefficients, 0, matrix, i, design.width);
        addRow(gradient, 0, residual, matrix, i, design.width);
      }
    }
    solveInPlace(factor, gradient).forEach((step, j) => (coefficients[j] += step));
  }
  return { design, factor, coefficients };
}
