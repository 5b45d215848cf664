import { stopIfCancelled, type Runtime } from '../../runtime';

export interface Mahalanobis {
  mean: Float64Array;
  /** The Cholesky factor of the shrunk covariance: lower triangular, row by row. */
  factor: Float64Array;
}

/**
 * Train values are clipped to this many robust scales. Otherwise one typing error would inflate the variance and hide
 * later ones.
 */
const FURTHEST_TRAIN_VALUE = 4;
/** Added to the variance of a coordinate that marks a state: else any rare level would outweigh every number. */
const STATE_VARIANCE = 0.25;
/** Keeps the covariance invertible when one feature is a sum of others. */
const LEAST_SHRINKAGE = 1e-4;

/** The lower triangle of the covariance matrix. Centres `points` in place. */
function covarianceOf(points: Float64Array, mean: Float64Array, runtime: Runtime): Float64Array {
  const width = mean.length;
  const count = points.length / width;
  const covariance = new Float64Array(width * width);
  for (let at = 0; at < points.length; at += width) {
    stopIfCancelled(runtime);
    for (let j = 0; j < width; j++) {
      const value = (points[at + j] -= mean[j]) / count;
      for (let k = 0; k <= j; k++) covariance[j * width + k] += value * points[at + k];
    }
  }
  return covariance;
}

/** Shrinks toward a multiple of the identity, by oracle approximating shrinkage (Chen, Wiesel, Eldar and Hero 2010). */
function shrink(covariance: Float64Array, width: number, count: number): void {
  let trace = 0;
  let squares = covariance.reduce((sum, value) => sum + 2 * value * value, 0);
  for (let j = 0; j < width; j++) {
    trace += covariance[j * width + j];
    squares -= covariance[j * width + j] ** 2;
  }
  const gain = (1 - 2 / width) * squares + trace ** 2;
  const loss = (count + 1 - 2 / width) * (squares - trace ** 2 / width);
  const shrinkage = loss > gain ? Math.max(gain / loss, LEAST_SHRINKAGE) : 1;
  for (let at = 0; at < covariance.length; at++) covariance[at] *= 1 - shrinkage;
  for (let j = 0; j < width; j++) covariance[j * width + j] += (shrinkage * trace) / width;
}

function choleskyInPlace(matrix: Float64Array, width: number): void {
  for (let j = 0; j < width; j++) {
    for (let k = 0; k <= j; k++) {
      let rest = matrix[j * width + k];
      for (let i = 0; i < k; i++) rest -= matrix[j * width + i] * matrix[k * width + i];
      matrix[j * width + k] = k < j ? rest / matrix[k * width + k] : Math.sqrt(rest);
    }
  }
}

/** `scaled` names the coordinates that are numbers. */
export function fitMahalanobis(
  points: Float64Array,
  width: number,
  scaled: Set<number>,
  runtime: Runtime,
): Mahalanobis {
  const count = points.length / width;
  const clipped = points.map((value) => Math.max(-FURTHEST_TRAIN_VALUE, Math.min(FURTHEST_TRAIN_VALUE, value)));
  const mean = new Float64Array(width);
  clipped.forEach((value, at) => (mean[at % width] += value / count));
  const covariance = covarianceOf(clipped, mean, runtime);
  for (let j = 0; j < width; j++) if (!scaled.has(j)) covariance[j * width + j] += STATE_VARIANCE;
  shrink(covariance, width, count);
  choleskyInPlace(covariance, width);
  return { mean, factor: covariance };
}

export function mahalanobisScores({ mean, factor }: Mahalanobis, points: Float64Array): Float64Array {
  const width = mean.length;
  const whitened = new Float64Array(width);
  return new Float64Array(points.length / width).map((_, i) => {
    let squares = 0;
    for (let j = 0; j < width; j++) {
      let rest = points[i * width + j] - mean[j];
      for (let k = 0; k < j; k++) rest -= factor[j * width + k] * whitened[k];
      whitened[j] = rest / factor[j * width + j];
      squares += whitened[j] ** 2;
    }
    return Math.sqrt(squares);
  });
}
