import type { Transform } from '#shared/analysis/schema';
import { type Fix, refuse } from '#shared/problem';
import type { Rows } from '../stats/rows';
import { useNumbers } from './columns';
import type { Table } from './table';
import { SCALES, toFittedScale } from './transform';

export interface Requirement {
  code: string;
  holds(value: number): boolean;
  /** Completes "…holds 0 on line 7, and". */
  reason: string;
  remedy: string;
  fixes?: Fix[];
}

/** A numeric column whose values, in the rows that are used, all meet a requirement. */
export function checkedNumbers(table: Table, rows: Rows, name: string, key: string, need: Requirement): Float64Array {
  const { values } = useNumbers(table, name, key);
  let place = 0;
  while (place < rows.length && need.holds(values[rows[place]])) place++;
  if (place === rows.length) return values;
  const row = rows[place];
  const { code, reason, remedy, fixes } = need;
  const line = table.lines[row];
  const message = `"${name}" holds ${values[row]} on line ${line}, and ${reason}.`;
  return refuse({ code, key, file: table.file, line, column: name, message, remedy, fixes });
}

/** A column on the target's scale, checked to have a place on the fitted one. */
export function transformable(table: Table, rows: Rows, name: string, key: string, transform: Transform): Float64Array {
  if (transform === 'none') return useNumbers(table, name, key).values;
  const { least } = SCALES[transform];
  return checkedNumbers(table, rows, name, key, {
    code: 'outside-transform',
    holds: (value) => value > least,
    reason: `the ${transform} transform needs values above ${least}`,
    remedy: transform === 'log' ? 'Choose log1p, which allows 0, or no transform.' : 'Choose no transform.',
    fixes: [
      ...(transform === 'log' ? [{ label: 'Use log1p', settings: { transform: 'log1p' as const } }] : []),
      { label: 'Use no transform', settings: { transform: 'none' } },
    ],
  });
}

/** A column on the target's scale, mapped to the fitted one. */
export function onFittedScale(table: Table, rows: Rows, name: string, key: string, transform: Transform): Float64Array {
  return toFittedScale(transformable(table, rows, name, key, transform), transform);
}

export const PROBABILITY: Requirement = {
  code: 'not-a-probability',
  holds: (value) => value >= 0 && value <= 1,
  reason: 'a probability lies between 0 and 1',
  remedy: 'Divide percentages by 100. A risk grade that is no probability can be supplied as a score instead.',
};
