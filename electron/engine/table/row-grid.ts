import { refuse } from '#shared/problem';
import type { Cell, RowPage, RowQuery } from '#shared/results/rows';
import { labelAt } from './columns';
import { exportedNames } from './exported-names';
import type { Rows } from './rows';
import { type GridColumn, sortedPlaces } from './sort-rows';
import type { Column, Table } from './table';

export interface RowGrid {
  page(query: RowQuery): RowPage;
}

type Test = (index: number) => boolean;
type Filter = NonNullable<RowQuery['filters']>[number];

function cellAt(column: Column, row: number): Cell {
  if (column.type !== 'number') return labelAt(column, row);
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}

/** A missing value passes no filter that asks anything of it. */
function rowTest(column: Column, { min, max, contains }: Filter): Test {
  const [least, most] = [min ?? -Infinity, max ?? Infinity];
  const part = contains?.toLowerCase();
  const isRanged = min !== undefined || max !== undefined;
  const inRange = (value: number): boolean => !isRanged || (value >= least && value <= most);
  const hasPart = (text: string | null): boolean => !part || (text?.toLowerCase().includes(part) ?? false);
  const passes = (text: string | null): boolean => hasPart(text) && inRange(Number(text ?? NaN));
  if (column.type === 'text') return (row) => passes(labelAt(column, row));
  if (column.type !== 'category')
    return (row) => inRange(column.values[row]) && (!part || hasPart(labelAt(column, row)));
  const passing = [null, ...column.levels].map(passes);
  return (row) => passing[column.codes[row] + 1];
}

/** Computes a value again only when what it depends on has changed. */
function latest<T>(): (dependencies: unknown, compute: () => T) => T {
  let kept: { key: string; value: T } | undefined;
  return (dependencies, compute) => {
    const key = JSON.stringify(dependencies);
    if (kept?.key !== key) kept = { key, value: compute() };
    return kept.value;
  };
}

/** The places of `order`, or of the file's order, that pass every test. */
function passingPlaces(count: number, tests: Test[], order?: Int32Array): Int32Array | undefined {
  if (tests.length === 0) return order;
  // Tested in the file's order, which is the order of memory.
  const failed = new Uint8Array(count);
  for (const test of tests)
    for (let place = 0; place < count; place++) if (!failed[place] && !test(place)) failed[place] = 1;
  const places = new Int32Array(count);
  let length = 0;
  for (let i = 0; i < count; i++) {
    const place = order ? order[i] : i;
    if (!failed[place]) places[length++] = place;
  }
  return places.subarray(0, length);
}

/** Pages of a table's `rows` beside their `results`. The last order is kept, so that scrolling sorts nothing. */
export function createRowGrid(
  table: Table,
  rows: Rows,
  results: Column[],
  inGroup: (label: string) => (place: number) => boolean,
): RowGrid {
  const names = exportedNames(table, results);
  const rowNumbers: Column = { name: names[0], type: 'number', values: new Float64Array(rows).map((row) => row + 1) };
  const aligned = (column: Column): GridColumn => ({ column, rowAt: (place) => place });
  const shown = [
    aligned(rowNumbers),
    ...table.columns.map((column): GridColumn => ({ column, rowAt: (place) => rows[place] })),
    ...results.map(aligned),
  ];
  const named = (name: string): GridColumn =>
    shown[names.indexOf(name)] ??
    refuse({
      code: 'missing-column',
      message: `The rows have no column "${name}".`,
      remedy: 'Clear the sort and the filters.',
      column: name,
    });
  const placeTest = (filter: Filter): Test => {
    const { column, rowAt } = named(filter.column);
    const test = rowTest(column, filter);
    return (place) => test(rowAt(place));
  };
  const lastOrder = latest<Int32Array | undefined>();
  const lastPlaces = latest<Int32Array | undefined>();

  return {
    page({ start, count, sort, filters = [], group }) {
      const order = lastOrder([sort], () => sort && sortedPlaces(named(sort.column), rows.length, sort.descending));
      const places = lastPlaces([sort, filters, group], () =>
        passingPlaces(rows.length, [...(group ? [inGroup(group)] : []), ...filters.map(placeTest)], order),
      );
      const total = (places ?? rows).length;
      const page = Array.from(
        { length: Math.max(0, Math.min(count, total - start)) },
        (_, i) => places?.[start + i] ?? start + i,
      );
      return {
        columns: shown.map(({ column }, i) => ({ name: names[i], type: column.type })),
        total,
        rows: page.map((place) => shown.map(({ column, rowAt }) => cellAt(column, rowAt(place)))),
      };
    },
  };
}
