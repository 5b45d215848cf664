import { foldLabel } from '#shared/names';
import { deriveSeed, scramble } from '../stats/random';
import { labelAt } from './columns';
import { allRows } from '../stats/rows';
import type { Column } from './table';

function cellHasher(column: Column): (row: number) => number {
  const ofLabel = (label: string | null): number => deriveSeed(0, foldLabel(label ?? ''));
  if (column.type === 'text') return (row) => ofLabel(labelAt(column, row));
  if (column.type === 'category') {
    const hashes = Int32Array.from([null, ...column.levels], ofLabel);
    return (row) => hashes[column.codes[row] + 1];
  }
  const value = new Float64Array(1);
  const words = new Int32Array(value.buffer);
  return (row) => {
    value[0] = column.values[row];
    return Number.isNaN(value[0]) ? 0 : scramble(scramble(words[0]) + words[1]);
  };
}

/**
 * A number for each row, from its place and its cells, to fix its random draw. The place alone would not do: patients
 * who are scored one to a file would all get the first row's draw.
 */
export function rowKeys(columns: Column[], rowCount: number): Int32Array {
  const keys = allRows(rowCount);
  for (const column of columns) {
    const hashAt = cellHasher(column);
    const name = deriveSeed(0, foldLabel(column.name));
    // A sum, so that the order of the columns doesn't matter.
    for (let row = 0; row < rowCount; row++) keys[row] += scramble(name ^ hashAt(row));
  }
  return keys;
}
