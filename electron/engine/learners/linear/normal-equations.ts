import type { Features } from '../../data/inputs';
import { requireMemory } from '../../memory';
import { stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { designBlocks, type Design, type DesignBlock } from '../design-matrix';

/** The Cholesky factor of XᵀX + ridge, where X is a column of ones and then the design. */
export interface Factor {
  /** size × size, row by row. A column that earlier ones reproduce is all zeros. */
  lower: Float64Array;
  size: number;
}

/** A column is dropped when earlier ones explain all but this share of its sum of squares. */
const COLLINEAR = 1e-12;

export function dot(a: Float64Array, fromA: number, b: Float64Array, fromB: number, length: number): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < length; i += 2) {
    even += a[fromA + i] * b[fromB + i];
    odd += a[fromA + i + 1] * b[fromB + i + 1];
  }
  return i < length ? even + odd + a[fromA + i] * b[fromB + i] : even + odd;
}

function addProducts(gram: Float64Array, size: number, { matrix, start, end }: DesignBlock, runtime: Runtime): void {
  const count = end - start;
  const columns = new Float64Array(size * count).fill(1, 0, count);
  for (let i = 0; i < count; i++)
    for (let j = 1; j < size; j++) columns[j * count + i] = matrix[i * (size - 1) + j - 1];
  for (let j = 0; j < size; j++) {
    stopIfCancelled(runtime);
    for (let k = 0; k <= j; k++) gram[j * size + k] += dot(columns, j * count, columns, k * count, count);
  }
}

/** The intercept bears no penalty. Costs rows × width² / 2. */
export function factorise(design: Design, features: Features, rows: Rows, ridge: number, runtime: Runtime): Factor {
  const size = design.width + 1;
  requireMemory(8 * size * size, { kind: 'linear', columns: design.width }, runtime, { key: 'model' });
  const lower = new Float64Array(size * size);
  for (const block of designBlocks(design, features, rows)) addProducts(lower, size, block, runtime);
  for (let j = 0; j < size; j++) {
    stopIfCancelled(runtime);
    const row = j * size;
    for (let k = 0; k < j; k++) {
      const pivot = lower[k * size + k];
      lower[row + k] = pivot > 0 ? (lower[row + k] - dot(lower, row, lower, k * size, k)) / pivot : 0;
    }
    const diagonal = lower[row + j] + (j > 0 ? ridge : 0);
    const unexplained = diagonal - dot(lower, row, lower, row, j);
    if (unexplained > COLLINEAR * diagonal) lower[row + j] = Math.sqrt(unexplained);
    else lower.fill(0, row, row + size);
  }
  return { lower, size };
}

/** Multiplies `vector` by the inverse of the factored matrix, in place. Dropped columns get 0. */
export function solveInPlace({ lower, size }: Factor, vector: Float64Array): Float64Array {
  for (let j = 0; j < size; j++) {
    const pivot = lower[j * size + j];
    vector[j] = pivot > 0 ? (vector[j] - dot(lower, j * size, vector, 0, j)) / pivot : 0;
  }
  for (let j = size - 1; j >= 0; j--) {
    const pivot = lower[j * size + j];
    if (pivot === 0) continue;
    const value = (vector[j] /= pivot);
    for (let k = 0; k < j; k++) vector[k] -= lower[j * size + k] * value;
  }
  return vector;
}

/** The intercept at `first`, plus the slopes after it times row `i` of a design matrix. */
export function linearScore(
  coefficients: Float64Array,
  first: number,
  matrix: Float64Array,
  i: number,
  width: number,
): number {
  return coefficients[first] + dot(coefficients, first + 1, matrix, i * width, width);
}

/** Adds `amount` times (1, row `i` of a design matrix) to `sums`, from `first`. */
export function addRow(
  sums: Float64Array,
  first: number,
  amount: number,
  matrix: Float64Array,
  i: number,
  width: number,
): void {
  sums[first] += amount;
  for (let j = 0; j < width; j++) sums[first + 1 + j] += amount * matrix[i * width + j];
}
