import type { ModelOf } from '#shared/analysis/model';
import { sharedFloats } from '../../stats/shared-arrays';
import { serialRuntime, stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { designBlocks, type Design } from '../design-matrix';
import type { Examples } from '../job';
import { fitLinear, predictLinear } from './linear';
import { addRow, linearScore, solveInPlace } from './normal-equations';
import { fitRidge } from './ridge';

export interface LeaveOneOut {
  design: Design;
  /** rows × (width + 1), intercept first: the fit without that row. */
  coefficients: Float64Array;
  /** y − f₋ᵢ(xᵢ). */
  residuals: Float64Array;
}

/** Nearer to 1 than this, dividing by 1 − leverage would lose too many digits. */
const HIGHEST_LEVERAGE = 1 - 1e-6;

function refittedResidual(
  model: ModelOf<'linear'>,
  examples: Examples,
  rows: Rows,
  place: number,
  runtime: Runtime,
): number {
  if (rows.length === 1) return 0;
  const others = rows.filter((_, other) => other !== place);
  const fitted = fitLinear({ model, goal: { kind: 'centre' }, examples, rows: others }, runtime);
  return examples.y[rows[place]] - predictLinear(fitted, examples.features, rows.subarray(place, place + 1))[0];
}

/**
 * Every fit that leaves one row out, for the cost of about three fits: β₋ᵢ = β − (XᵀX + ridge)⁻¹ xᵢ rᵢ, where rᵢ is the
 * residual over 1 − leverage. Features are standardised once, on all the rows: that slightly changes a ridge penalty
 * from a true refit's, and changes nothing for least squares.
 */
export function leaveOneOut(
  model: ModelOf<'linear'>,
  examples: Examples,
  rows: Rows,
  runtime: Runtime = serialRuntime(),
): LeaveOneOut {
  const { design, factor, coefficients: fullFit } = fitRidge(model.ridge, examples, rows, runtime);
  const { width } = design;
  const coefficients = sharedFloats(rows.length * factor.size);
  const residuals = sharedFloats(rows.length);
  const influence = new Float64Array(factor.size);
  for (const { matrix, start, end } of designBlocks(design, examples.features, rows)) {
    stopIfCancelled(runtime);
    for (let place = start; place < end; place++) {
      const i = place - start;
      addRow(influence.fill(0), 0, 1, matrix, i, width);
      const leverage = linearScore(solveInPlace(factor, influence), 0, matrix, i, width);
      residuals[place] =
        leverage < HIGHEST_LEVERAGE
          ? (examples.y[rows[place]] - linearScore(fullFit, 0, matrix, i, width)) / (1 - leverage)
          : refittedResidual(model, examples, rows, place, runtime);
      for (let j = 0; j <= width; j++)
        coefficients[place * factor.size + j] = fullFit[j] - influence[j] * residuals[place];
    }
  }
  return { design, coefficients, residuals };
}
