import type { Features } from '../../fit/inputs';
import { designRows, type Design } from '../../models/design-matrix';
import type { Rows } from '../../table/rows';

/** Linear members that share one design. */
export interface Lines {
  design: Design;
  /** members × (width + 1), intercept first. */
  coefficients: Float64Array;
}

/**
 * Four rows under members `m` and `n`. This is all of Jackknife+'s arithmetic, and a tile gets eight products from
 * six loads. Each sum runs in the same order wherever its row falls in a tile.
 */
function fillTile(
  x: Float64Array,
  row: number,
  width: number,
  coefficients: Float64Array,
  m: number,
  n: number,
  values: Float64Array,
  size: number,
): void {
  const p = m * (width + 1) + 1;
  const q = n * (width + 1) + 1;
  let a0 = coefficients[p - 1];
  let b0 = coefficients[q - 1];
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b1 = b0;
  let b2 = b0;
  let b3 = b0;
  for (let j = 0, at = row * width; j < width; j++, at += 4) {
    const a = coefficients[p + j];
    const b = coefficients[q + j];
    const x0 = x[at];
    const x1 = x[at + 1];
    const x2 = x[at + 2];
    const x3 = x[at + 3];
    a0 += a * x0;
    a1 += a * x1;
    a2 += a * x2;
    a3 += a * x3;
    b0 += b * x0;
    b1 += b * x1;
    b2 += b * x2;
    b3 += b * x3;
  }
  const first = row * size;
  values[first + m] = a0;
  values[first + size + m] = a1;
  values[first + 2 * size + m] = a2;
  values[first + 3 * size + m] = a3;
  values[first + n] = b0;
  values[first + size + n] = b1;
  values[first + 2 * size + n] = b2;
  values[first + 3 * size + n] = b3;
}

/** Every member's prediction for every row, row by row; in `room` if that is large enough. */
export function lineOpinions(
  { design, coefficients }: Lines,
  features: Features,
  rows: Rows,
  room?: Float64Array,
): Float64Array {
  const { width } = design;
  const size = coefficients.length / (width + 1);
  const padded = Math.ceil(rows.length / 4) * 4;
  // Each four rows interleaved, feature by feature.
  const x = new Float64Array(padded * width);
  designRows(design, features, rows).forEach((value, at) => {
    const row = Math.floor(at / width);
    x[(row & ~3) * width + 4 * (at % width) + (row & 3)] = value;
  });
  const values = room && room.length >= padded * size ? room : new Float64Array(padded * size);
  for (let row = 0; row < padded; row += 4) {
    for (let m = 0; m < size; m += 2) fillTile(x, row, width, coefficients, m, Math.min(m + 1, size - 1), values, size);
  }
  return values;
}
