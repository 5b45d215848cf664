import { foldName } from '#shared/names';
import type { Column, Table } from './table';

/** The header of exported rows. An input's `cp_…` column is an earlier result, and makes way for the new one. */
export function exportedNames(table: Table, results: Column[]): string[] {
  const taken = new Set(table.columns.map(({ name }) => foldName(name)));
  const inputs = table.columns.map(({ name }) => {
    if (!foldName(name).startsWith('cp_')) return name;
    do name = `input_${name}`;
    while (taken.has(foldName(name)));
    return name;
  });
  return ['cp_row', ...inputs, ...results.map(({ name }) => name)];
}
