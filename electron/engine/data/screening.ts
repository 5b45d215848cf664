import { challengerColumns, outputColumns, requiredColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { noValueReason, type RequiringKey } from '#shared/wording/cohort';
import { missingRows, useColumn } from './columns';
import type { Table } from './table';

/** Rows that can't be used, and why. */
export interface Exclusion {
  reason: string;
  rows: number[];
}

/** The columns in which a row needs a value to be answered: a supplied model's, and those that u is read from. */
export interface RequiredColumns {
  outputs: string[];
  all: string[];
  /** Every model is judged on the same rows, so a row needs these too. */
  ofChallengers: string[];
}

export function requiredOf(analysis: Pick<Analysis, 'model' | 'u' | 'challengers'>): RequiredColumns {
  return {
    outputs: outputColumns(analysis),
    all: requiredColumns(analysis),
    ofChallengers: challengerColumns(analysis),
  };
}

/** The rows with no value in a column that the setting `key` names; none if it names no column. */
export function lackingValue(table: Table, name: string | undefined, key: RequiringKey): Exclusion[] {
  if (name === undefined) return [];
  const column = useColumn(table, name, key);
  return [{ reason: noValueReason(column.name, key), rows: missingRows(column) }];
}

export function lackingOutputs(table: Table, { outputs, all, ofChallengers }: RequiredColumns): Exclusion[] {
  return [
    ...all.flatMap((name) => lackingValue(table, name, outputs.includes(name) ? 'model' : 'u')),
    ...ofChallengers.flatMap((name) => lackingValue(table, name, 'challengers')),
  ];
}

export interface Screening {
  reasons: string[];
  /** For each row that the filter kept: −1, or the first reason that excludes it. */
  reasonOf: Int16Array;
  /** The rows that each reason excludes. */
  excluded: number[][];
}

export function screenRows(kept: Uint8Array, exclusions: Exclusion[]): Screening {
  const reasonOf = new Int16Array(kept.length).fill(-1);
  const excluded = exclusions.map(({ rows }, reason) => {
    const own = rows.filter((row) => kept[row] && reasonOf[row] < 0);
    for (const row of own) reasonOf[row] = reason;
    return own;
  });
  return { reasons: exclusions.map(({ reason }) => reason), reasonOf, excluded };
}
