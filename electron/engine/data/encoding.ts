import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import type { Features } from './inputs';
import { sharedFloats } from '../stats/shared-arrays';
import { useCategories, useColumn, useNumbers } from './columns';
import { gather, type Rows } from '../stats/rows';
import type { Table } from './table';

/** How one column becomes numbers, in this table and in any later one. */
export interface Encoding {
  name: string;
  type: 'number' | 'date' | 'category';
  /** A category's levels among the rows it was learned from. Any other level gets the next code. */
  levels?: string[];
}

export function learnEncoding(table: Table, name: string, rows: Rows): Encoding {
  const { type } = useColumn(table, name, 'features');
  if (type === 'number' || type === 'date') return { name, type };
  const { codes, levels } = useCategories(table, name, 'features');
  const seen = new Uint8Array(levels.length + 1);
  for (let i = 0; i < rows.length; i++) seen[codes[rows[i]] + 1] = 1;
  return { name, type: 'category', levels: levels.filter((_, code) => seen[code + 1]) };
}

/** 0 for a number; a category has a code for each level, and one for the unseen. */
export function levelCount({ levels }: Encoding): number {
  return levels ? levels.length + 1 : 0;
}

function numbersOf(table: Table, { name, type }: Encoding): Float64Array {
  const column = useNumbers(table, name, 'features', type === 'date');
  if (column.type === type || column.values.every(Number.isNaN)) return column.values;
  return refuse('not-dates', {}, { key: 'features', file: table.file, column: name });
}

/** The column's values as numbers, NaN where missing: for the whole table, or aligned with `rows`. */
export function encode(table: Table, encoding: Encoding, rows?: Rows): Float64Array {
  if (!encoding.levels) return rows ? gather(numbersOf(table, encoding), rows) : numbersOf(table, encoding);
  const { codes, levels } = useCategories(table, encoding.name, 'features');
  const known = new Map(encoding.levels.map((level, code) => [foldLabel(level), code]));
  const unseen = encoding.levels.length;
  const recoded = Float64Array.from([NaN, ...levels.map((level) => known.get(foldLabel(level)) ?? unseen)]);
  const values = sharedFloats(rows?.length ?? table.rows);
  for (let i = 0; i < values.length; i++) values[i] = recoded[codes[rows ? rows[i] : i] + 1];
  return values;
}

export function featuresOf(table: Table, encodings: Encoding[]): Features {
  return { columns: encodings.map((encoding) => encode(table, encoding)), levelCounts: encodings.map(levelCount) };
}
