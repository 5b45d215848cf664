import type { Features } from '../../fit/inputs';
import { rowProducts } from '../../maths/simd/products';
import { designRows, type Design } from '../../models/design-matrix';
import type { Rows } from '../../table/rows';

/** Linear members that share one design. */
export interface Lines {
  design: Design;
  /** members × (width + 1), intercept first. */
  coefficients: Float64Array;
}

/** Every member's prediction for every row, row by row; in `room` if that is large enough. */
export function lineOpinions(
  { design, coefficients }: Lines,
  features: Features,
  rows: Rows,
  room?: Float64Array,
): Float64Array {
  const { width } = design;
  const slopes = designRows(design, features, rows);
  const x = new Float64Array(rows.length * (width + 1)).fill(1);
  for (let row = 0; row < rows.length; row++) {
    x.set(slopes.subarray(row * width, (row + 1) * width), row * (width + 1) + 1);
  }
  const size = rows.length * (coefficients.length / (width + 1));
  return rowProducts(x, coefficients, width + 1, room && room.length >= size ? room : new Float64Array(size));
}
