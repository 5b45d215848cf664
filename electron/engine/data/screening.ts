import { outputColumns, requiredColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { missingRows, useColumn } from './columns';
import type { Column, Table } from './table';

/** A column in which a row needs a value, and the role that makes it so. */
export interface Need {
  column: Column;
  role: string;
}

export function outputNeeds(table: Table, analysis: Analysis): Need[] {
  const outputs = outputColumns(analysis);
  return requiredColumns(analysis).map((name) => {
    const isOutput = outputs.includes(name);
    return { column: useColumn(table, name, isOutput ? 'model' : 'u'), role: isOutput ? 'a supplied output' : 'u' };
  });
}

export function namedNeed(table: Table, name: string | undefined, key: string, role: string): Need[] {
  return name === undefined ? [] : [{ column: useColumn(table, name, key), role }];
}

export interface Screening {
  reasons: string[];
  /** For each row that the filter kept: −1, or the first reason that excludes it. */
  reasonOf: Int16Array;
  /** The rows that each reason excludes. */
  excluded: number[][];
}

export function screenRows(kept: Uint8Array, needs: Need[]): Screening {
  const reasonOf = new Int16Array(kept.length).fill(-1);
  const excluded: number[][] = [];
  needs.forEach(({ column }, reason) => {
    excluded[reason] = missingRows(column).filter((row) => kept[row] && reasonOf[row] < 0);
    for (const row of excluded[reason]) reasonOf[row] = reason;
  });
  return { reasons: needs.map(({ column, role }) => `No value in "${column.name}" (${role})`), reasonOf, excluded };
}
