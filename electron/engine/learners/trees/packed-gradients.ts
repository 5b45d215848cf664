import type { Rows } from '../../stats/rows';

/**
 * Each row's weight (its Hessian) and gradient, rounded and packed into one whole number: weight × `unit` + gradient. A
 * histogram then needs one addition for each row in place of two, and its sums and differences are exact. The rounding
 * can affect which split is chosen, but never a leaf's value.
 */
export interface PackedGradients {
  unit: number;
  /** A true weight of 1 is packed as this. */
  weightScale: number;
}

/** With more rows than this in one tree, too few bits would be left for each gradient. */
export const MOST_TREE_ROWS = 500_000;

/** Weights are scaled so that their mean is this, and then rounded up. */
const STEPS_IN_MEAN_WEIGHT = 32;

/** Packs the first `count` rows of `order` into `packed`, by row. Without `weights`, each is 1. */
export function packGradients(
  gradients: Float64Array,
  weights: Float64Array | undefined,
  order: Rows,
  count: number,
  packed: Float64Array,
): PackedGradients {
  let gradientSize = 0;
  let weightSum = 0;
  for (let i = 0; i < count; i++) gradientSize += Math.abs(gradients[order[i]]);
  if (weights) for (let i = 0; i < count; i++) weightSum += weights[order[i]];
  const weightScale = weightSum > 0 ? (STEPS_IN_MEAN_WEIGHT * count) / weightSum : 1;
  // The sum over all rows must stay below 2⁵³, up to which a double holds whole numbers exactly.
  const unit = 2 ** (51 - Math.ceil(Math.log2(weightSum * weightScale + count + 1)));
  const gradientScale = gradientSize > 1e-290 ? unit / 4 / gradientSize : 0;
  for (let i = 0; i < count; i++) {
    const row = order[i];
    const weight = weights ? Math.floor(weights[row] * weightScale) + 1 : 1;
    packed[row] = weight * unit + Math.floor(gradients[row] * gradientScale + 0.5);
  }
  return { unit, weightScale };
}
