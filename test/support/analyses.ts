import { checkSettings } from '#shared/analysis/check';
import { normal, randomStream } from '#electron/engine/stats/random';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { resultColumns } from '#electron/engine/results/result-columns';
import { serialRuntime } from '#electron/engine/runtime';
import { labelAt } from '#electron/engine/data/columns';
import { tableOf } from './tables';

export const BY_ROLE = { kind: 'column', column: 'role' };
export const SUPPLIED = { kind: 'supplied', prediction: 'pred' };

/** `count` synthetic records; `make` is given a uniform and a normal source, and the row's number. */
export function simulate(count, seed, make) {
  const random = randomStream(seed, 'simulate');
  return Array.from({ length: count }, (_, row) => make(random, () => normal(random), row));
}

/** A curve whose noise grows along x and is three times as large in one group. */
export function noisyCurve(count, seed) {
  return simulate(count, seed, (uniform, gauss, row) => {
    const x = uniform();
    const z = uniform();
    const sex = uniform() < 0.3 ? 'F' : 'M';
    const pred = 20 + 10 * x + 3 * Math.sin(6 * z);
    const role = ['train', 'calibration', 'train', 'test'][row % 4];
    return { x, z, sex, pred, y: pred + (0.3 + x) * (sex === 'F' ? 3 : 1) * gauss(), role };
  });
}

/** Runs the engine on records or a table, as regression on `y` unless the settings say otherwise. */
export function analyse(
  records,
  settings,
  { newRecords = undefined, pipeline = createPipeline(), runtime = serialRuntime() } = {},
) {
  const analysis = checkSettings({ task: 'regression', target: 'y', ...settings });
  const asTable = (given) => (Array.isArray(given) ? tableOf(given) : given);
  return pipeline.run(asTable(records), analysis, runtime, newRecords && (async () => asTable(newRecords)));
}

/** An evaluation's result columns as records. */
export function resultRecords(evaluation) {
  const columns = resultColumns(evaluation);
  const cell = (column, place) => (column.type === 'number' ? column.values[place] : labelAt(column, place));
  return Array.from(evaluation.batch.listed, (row: number, place) => ({
    cp_row: row + 1,
    ...Object.fromEntries(columns.map((column) => [column.name, cell(column, place)])),
  }));
}

export function codesOf({ findings }) {
  return findings.warnings.map(({ code }) => code);
}

/** The mean of repeated measurements, and four standard errors of it. */
export function meanAndMargin(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return { mean, margin: 4 * Math.sqrt(variance / values.length) };
}
