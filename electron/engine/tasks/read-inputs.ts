import { needsFeatures } from '#shared/analysis/needs-fit';
import { uColumnNames } from '#shared/analysis/roles';
import type { BoundAnalysis } from '../data/bind';
import type { Partition } from '../data/cohort';
import { findColumn, useNumbers } from '../data/columns';
import { type Encoding, featuresOf, learnEncoding } from '../data/encoding';
import type { Inputs, Training } from '../data/inputs';
import { rowKeys } from '../data/row-keys';
import type { Table } from '../data/table';
import { SCALES } from '../data/transform';
import { estimatorOf } from '../difficulty/estimators';
import type { Rows } from '../stats/rows';
import { sharedFloats } from '../stats/shared-arrays';
import { taskOf } from './tasks';

/** The settings that say which columns a model reads. */
export const INPUT_KEYS = ['task', 'target', 'features', 'model', 'method', 'u', 'transform'] as const;
export type InputSettings = Pick<BoundAnalysis, (typeof INPUT_KEYS)[number]>;

/** What a model reads of a table. Values are checked in `rows`, the ones that will be used. */
export function readInputs(table: Table, rows: Rows, settings: InputSettings, features: Encoding[]): Inputs {
  const { model, method, u, transform } = settings;
  const target = findColumn(table, settings.target ?? '');
  const readU = (name: string): Float64Array =>
    estimatorOf(u).readColumn?.(table, rows, name, u, transform) ?? useNumbers(table, name, 'u').values;
  return {
    features: featuresOf(table, features),
    ...(method.randomized && {
      rowKeys: rowKeys(
        table.columns.filter((column) => column !== target),
        table.rows,
      ),
    }),
    ...(model.kind === 'supplied' && taskOf(settings).readSupplied(table, rows, model, transform)),
    uColumns: uColumnNames(settings).map(readU),
  };
}

/** What fitting is given. It sees the outcomes of `rows` and of no others, so a leak can't be written by accident. */
export function trainingOf(partition: Partition, rows: Rows, settings: InputSettings): [Training, Encoding[]] {
  const { table, included, classes, units } = partition;
  const encodings = needsFeatures(settings) ? settings.features.map((name) => learnEncoding(table, name, rows)) : [];
  const { forward } = SCALES[settings.transform];
  // With no rows the array is empty, and still gives no outcome.
  const y = sharedFloats(rows.length > 0 ? table.rows : 0).fill(NaN);
  for (const row of rows) y[row] = forward(partition.y[row]);
  const inputs = readInputs(table, included, settings, encodings);
  return [{ ...inputs, y, classCount: classes?.length ?? 0, units: units?.codes }, encodings];
}
