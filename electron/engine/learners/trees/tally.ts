import type { Rows } from '../../stats/rows';

/**
 * A row's weight and gradient as one whole number, weight × `unit` + gradient. A histogram then takes one addition for
 * each cell, and its sums and differences are exact. The rounding touches the choice of splits, never a leaf's value.
 */
export interface Tally {
  /** By row. */
  packed: Float64Array;
  unit: number;
  /** The whole-number weight that stands for a weight of 1. */
  weightScale: number;
}

/** With more rows than this in one tree, too few bits would be left for each gradient. */
export const MOST_TREE_ROWS = 500_000;

const STEPS_IN_MEAN_WEIGHT = 32;

/** Packs the first `count` rows of `order`. Without `weights`, each is 1. */
export function tallyRows(
  gradients: Float64Array,
  weights: Float64Array | undefined,
  order: Rows,
  count: number,
  packed: Float64Array,
): Tally {
  let gradientSize = 0;
  let weightSum = 0;
  for (let i = 0; i < count; i++) gradientSize += Math.abs(gradients[order[i]]);
  if (weights) for (let i = 0; i < count; i++) weightSum += weights[order[i]];
  const weightScale = weightSum > 0 ? (STEPS_IN_MEAN_WEIGHT * count) / weightSum : 1;
  const unit = 2 ** (51 - Math.ceil(Math.log2(weightSum * weightScale + count + 1)));
  const gradientScale = gradientSize > 1e-290 ? unit / 4 / gradientSize : 0;
  for (let i = 0; i < count; i++) {
    const row = order[i];
    const weight = weights ? Math.floor(weights[row] * weightScale) + 1 : 1;
    packed[row] = weight * unit + Math.floor(gradients[row] * gradientScale + 0.5);
  }
  return { packed, unit, weightScale };
}
