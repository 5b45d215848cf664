import type { ModelOf } from '#shared/analysis/model';
import type { Analysis } from '#shared/analysis/schema';
import { foldLabel } from '#shared/names';
import type { Rows } from '../stats/rows';
import { sharedFloats } from '../stats/shared-arrays';
import type { Exclusion } from './screening';
import type { CategoryColumn, Table } from './table';

/** The settings that say what a row's outcome is. */
export type OutcomeSettings = Partial<Analysis> & {
  /** A supplied model, which may name the classes. */
  supplied?: ModelOf<'supplied'>;
};

/** How a task reads its outcome from a table. */
export interface OutcomeReader {
  /** The settings that it reads besides the target. It is handed no others. */
  keys?: (keyof Analysis)[];
  /** Each row's outcome as a number, NaN where it has none. */
  read(table: Table, settings: OutcomeSettings, classes?: string[]): Float64Array;
  /** The classes that an outcome can take. They come from the rows that are not test rows. */
  classes?(table: Table, settings: OutcomeSettings, kept: Uint8Array, partOf: Int8Array): string[];
  /** Refuses outcomes from which nothing can be learned. A new table is not held to this. */
  check?(eligible: { table: Table; included: Rows }, y: Float64Array, settings: OutcomeSettings): void;
  /** Reasons to leave a row out, beyond a missing target. */
  exclusions?(table: Table, settings: OutcomeSettings): Exclusion[];
  /** A row with such an outcome is never trained or calibrated on, as a known outlier is not. */
  isTestOnly?(y: number): boolean;
  /** A random split is drawn within each outcome as well as each cell. The outcomes are then 0 to one below this. */
  strata?: number;
}

export function outcomeSettings(analysis: Analysis, { keys = [] }: OutcomeReader): OutcomeSettings {
  const { target, model } = analysis;
  const own = Object.fromEntries(keys.map((key) => [key, analysis[key]]));
  return { ...own, target, supplied: model.kind === 'supplied' ? model : undefined };
}

export function recoded({ codes, levels }: CategoryColumn, codeOf: (folded: string) => number): Float64Array {
  const values = Float64Array.from([NaN, ...levels.map((level) => codeOf(foldLabel(level)))]);
  const y = sharedFloats(codes.length);
  for (let row = 0; row < y.length; row++) y[row] = values[codes[row] + 1];
  return y;
}
