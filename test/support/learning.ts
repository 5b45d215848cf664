import { withDefaults } from '#shared/analysis/complete';
import { fitRegressor, predictBand } from '#electron/engine/tasks/regression/regressor';
import { normal, randomStream } from '#electron/engine/stats/random';
import { serialRuntime } from '#electron/engine/runtime';

export const runtime = serialRuntime();

/** The rows from `start` up to `end`. */
export function span(start, end) {
  return Int32Array.from({ length: end - start }, (_, i) => start + i);
}

export function mean(values) {
  return Array.from<number>(values).reduce((sum, value) => sum + value, 0) / values.length;
}

/** Synthetic training data. `make` is given a uniform and a normal source, and returns the features and then y. */
export function trainingOf(count, make, { levelCounts = [] as number[], classCount = 0, seed = 1 } = {}) {
  const random = randomStream(seed, 'training');
  const records = Array.from({ length: count }, (_, row) => make(random, () => normal(random), row));
  const columns = records[0].map((_, j) => Float64Array.from(records, (record) => record[j]));
  const y: Float64Array = columns.pop();
  const features = { columns, levelCounts: columns.map((_, j) => levelCounts[j] ?? 0) };
  return { features, y, classCount, uColumns: [] as Float64Array[] };
}

export function analysisOf(settings) {
  return withDefaults({ task: 'regression', ...settings });
}

/** Fits on some rows and answers for others. */
export async function bandOf(settings, training, rows, asked) {
  return predictBand(await fitRegressor(analysisOf(settings), training, rows, runtime), training, asked);
}

/** The split conformal threshold at 90% of a band over `rows`. */
export function thresholdOf({ low, high, u }, y, rows) {
  const scores = Float64Array.from(rows, (row: number, i) => Math.max(low[i] - y[row], y[row] - high[i]) / u[i]).sort();
  return scores[Math.ceil(0.9 * (scores.length + 1)) - 1];
}

/** The share of `rows` that the band covers at a threshold, among those that pass. */
export function coverageOf({ low, high, u }, threshold, y, rows, passes: (row: number) => boolean = () => true) {
  const places = [...rows.keys()].filter((i) => passes(rows[i]));
  return mean(places.map((i) => Number(Math.max(low[i] - y[rows[i]], y[rows[i]] - high[i]) <= threshold * u[i])));
}

/** Four standard errors of a 90% coverage that was calibrated on `n` rows and measured on `m`. */
export function coverageMargin(n, m) {
  return 4 * Math.sqrt(0.09 / n + 0.09 / m);
}
