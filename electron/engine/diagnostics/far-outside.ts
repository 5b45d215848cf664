import { requiredColumns, uColumnNames } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { type Fences, fencesFromQuantiles, fencesOf } from '../stats/fences';
import { findColumn } from '../data/columns';
import { rowsWhere } from '../stats/rows';
import { TEST } from '../data/split';
import type { Column, NumberColumn } from '../data/table';
import type { Calibration } from '../pipeline/calibrate';
import type { Cohort } from '../data/cohort';
import type { Assessed } from '../methods/evaluate';

/** The numeric columns that a run reads, fenced on the rows that it learned from. */
export function fenceColumns(cohort: Cohort, described: Column[], analysis: Analysis): Fences[] {
  const { table, included, partOf } = cohort;
  const names = [...requiredColumns(analysis), ...uColumnNames(analysis), analysis.target ?? ''];
  const columns = new Set([...described, ...names.flatMap((name) => findColumn(table, name) ?? [])]);
  const numeric = [...columns].filter((column): column is NumberColumn => column.type === 'number');
  const learned =
    analysis.method.kind === 'as-given'
      ? included
      : rowsWhere(partOf.length, (row) => partOf[row] >= 0 && partOf[row] !== TEST);
  return fencesOf(
    analysis.task === 'regression' ? numeric : numeric.filter(({ name }) => name !== analysis.target),
    learned,
  );
}

function fencesIn({ fences, watch }: Calibration): Fences[] {
  if (fences) return fences;
  return (watch?.columns ?? []).flatMap(({ encoding: { name, type }, profile: { cuts } }) =>
    type === 'number' && cuts ? fencesFromQuantiles(name, cuts) : [],
  );
}

/** The columns of a new table in which some answered row is far outside anything seen, and a test for each place. */
export function farColumns({ calibration, batch }: Assessed): { name: string; isFar(place: number): boolean }[] {
  const { source, table, rows } = batch;
  if (source !== 'new') return [];
  return fencesIn(calibration).flatMap(({ name, low, high }) => {
    const column = findColumn(table, name);
    if (column?.type !== 'number') return [];
    const isFar = (place: number): boolean => column.values[rows[place]] < low || column.values[rows[place]] > high;
    return rows.some((_, place) => isFar(place)) ? [{ name, isFar }] : [];
  });
}
