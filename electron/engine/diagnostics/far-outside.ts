import { findColumn } from '../data/columns';
import type { Evaluation } from '../methods/evaluate';

/** The columns of a new table in which some answered row is far outside anything seen, and a test for each place. */
export function farColumns({ calibration, batch }: Evaluation): { name: string; isFar(place: number): boolean }[] {
  const { source, table, rows } = batch;
  if (source !== 'new') return [];
  return calibration.fences.flatMap(({ name, low, high }) => {
    const column = findColumn(table, name);
    if (column?.type !== 'number') return [];
    const isFar = (place: number): boolean => column.values[rows[place]] < low || column.values[rows[place]] > high;
    return rows.some((_, place) => isFar(place)) ? [{ name, isFar }] : [];
  });
}
