import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import type { GroupPair } from '#shared/results/group-key';
import type { Cell, RowPage, RowQuery } from '#shared/results/rows';
import type { Rows } from '../stats/rows';
import { labelAt } from './columns';
import { exportedNames } from './exported-names';
import { type GridColumn, sortedPlaces } from './sort-rows';
import type { Column, NumberColumn, Table } from './table';

export interface RowGrid {
  page(query: RowQuery): RowPage;
}

type Test = (index: number) => boolean;
type Filter = NonNullable<RowQuery['filters']>[number];

function cellAt(column: Column, row: number): Cell {
  if (column.type !== 'number') return labelAt(column, row);
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}

function wordsPattern(words: string): RegExp {
  const literal = foldName(words).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, 'u');
}

function textTest({ contains, equals, words }: Filter): ((text: string | null) => boolean) | undefined {
  if (!contains && !words && equals === undefined) return undefined;
  const part = foldName(contains ?? '');
  const whole = equals === undefined ? undefined : foldName(equals);
  const pattern = words ? wordsPattern(words) : undefined;
  return (text) => {
    const folded = foldName(text ?? '');
    return folded.includes(part) && (whole === undefined || folded === whole) && (pattern?.test(folded) ?? true);
  };
}

/** A missing value is in no range, and is empty as text. */
function rowTest(column: Column, filter: Filter): Test {
  const { min, max } = filter;
  const [least, most] = [min ?? -Infinity, max ?? Infinity];
  const isRanged = min !== undefined || max !== undefined;
  const inRange = (value: number): boolean => !isRanged || (value >= least && value <= most);
  const matches = textTest(filter);
  const passes = (text: string | null): boolean => (matches?.(text) ?? true) && inRange(Number(text ?? NaN));
  if (column.type === 'text') return (row) => passes(labelAt(column, row));
  if (column.type !== 'category')
    return (row) => inRange(column.values[row]) && (matches?.(labelAt(column, row)) ?? true);
  const passing = [null, ...column.levels].map(passes);
  return (row) => passing[column.codes[row] + 1];
}

const MOST_LABELS = 1000;
const SAMPLED_ROWS = 50;

function labelsOf({ column, rowAt }: GridColumn, rows: number): string[] | undefined {
  if (column.type === 'number') return undefined;
  if (column.type === 'category') return column.levels.slice(0, MOST_LABELS);
  return Array.from({ length: Math.min(rows, SAMPLED_ROWS) }, (_, place) => labelAt(column, rowAt(place)) ?? '');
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
  inGroup: (pairs: GroupPair[]) => (place: number) => boolean,
): RowGrid {
  const names = exportedNames(table, results);
  const rowNumbers: NumberColumn = { name: names[0], type: 'number', values: new Float64Array(rows) };
  for (let place = 0; place < rows.length; place++) rowNumbers.values[place]++;
  const aligned = (column: Column): GridColumn => ({ column, rowAt: (place) => place });
  const shown = [
    aligned(rowNumbers),
    ...table.columns.map((column): GridColumn => ({ column, rowAt: (place) => rows[place] })),
    ...results.map(aligned),
  ];
  const named = (name: string): GridColumn =>
    shown[names.indexOf(name)] ?? refuse('missing-column/grid', {}, { column: name });
  const placeTest = (filter: Filter): Test => {
    const { column, rowAt } = named(filter.column);
    const test = rowTest(column, filter);
    return (place) => test(rowAt(place)) !== !!filter.negated;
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
        columns: shown.map((each, i) => ({
          name: names[i],
          type: each.column.type,
          labels: count === 0 ? labelsOf(each, rows.length) : undefined,
        })),
        total,
        rows: page.map((place) => shown.map(({ column, rowAt }) => cellAt(column, rowAt(place)))),
      };
    },
  };
}
