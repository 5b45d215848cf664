import type { Transform } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import type { Place } from '#shared/wording/words';
import type { Rows } from '../stats/rows';
import { placeOfCell, useNumbers } from './columns';
import type { Table } from './table';
import { SCALES, toFittedScale } from './transform';

export interface Requirement {
  holds(value: number): boolean;
  /** Refuses the first value that fails. */
  refuse(value: number, cell: Required<Place>): never;
}

/** A numeric column whose values, in the rows that are used, all meet a requirement. */
export function checkedNumbers(table: Table, rows: Rows, name: string, key: string, need: Requirement): Float64Array {
  const { values } = useNumbers(table, name, key);
  let place = 0;
  while (place < rows.length && need.holds(values[rows[place]])) place++;
  if (place === rows.length) return values;
  const row = rows[place];
  return need.refuse(values[row], { key, ...placeOfCell(table, row, name) });
}

/** A column on the target's scale, checked to have a place on the fitted one. */
export function transformable(table: Table, rows: Rows, name: string, key: string, transform: Transform): Float64Array {
  if (transform === 'none') return useNumbers(table, name, key).values;
  const { least } = SCALES[transform];
  return checkedNumbers(table, rows, name, key, {
    holds: (value) => value > least,
    refuse: (value, cell) => refuse('outside-transform', { value, transform, least }, cell),
  });
}

/** A column on the target's scale, mapped to the fitted one. */
export function onFittedScale(table: Table, rows: Rows, name: string, key: string, transform: Transform): Float64Array {
  return toFittedScale(transformable(table, rows, name, key, transform), transform);
}

export const PROBABILITY: Requirement = {
  holds: (value) => value >= 0 && value <= 1,
  refuse: (value, cell) => refuse('not-a-probability', { value }, cell),
};
