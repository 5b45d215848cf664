import type { ModelOf } from '#shared/analysis/model';
import { refuse } from '#shared/problem';
import { checkedNumbers, PROBABILITY } from '../../data/checked-numbers';
import { useNumbers } from '../../data/columns';
import type { Inputs } from '../../data/inputs';
import { placeOf, type Table } from '../../data/table';
import type { Rows } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';

function readProbabilities(table: Table, rows: Rows, names: string[]): Float64Array[] {
  const columns = names.map((name) => checkedNumbers(table, rows, name, 'model.probabilities', PROBABILITY));
  if (columns.length === 1) {
    const other = sharedFloats(table.rows);
    for (let row = 0; row < other.length; row++) other[row] = 1 - columns[0][row];
    return [columns[0], other];
  }
  // Each value may have been rounded to two decimals.
  const slack = Math.min(0.1, 0.02 + 0.005 * columns.length);
  const sum = (row: number): number => columns.reduce((total, column) => total + column[row], 0);
  const row = rows.find((at) => Math.abs(sum(at) - 1) > slack);
  if (row === undefined) return columns;
  return refuse('probabilities-do-not-sum', { sum: sum(row) }, { key: 'model.probabilities', ...placeOf(table, row) });
}

export function readSuppliedClasses(
  table: Table,
  rows: Rows,
  { score, probabilities = {} }: ModelOf<'supplied'>,
): Partial<Inputs> {
  if (score) return { score: useNumbers(table, score, 'model.score').values };
  return { probabilities: readProbabilities(table, rows, Object.values(probabilities)) };
}
