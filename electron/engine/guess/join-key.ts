import type { KeyPair } from '#shared/analysis/join';
import { findColumn } from '../data/columns';
import { keysOf } from '../data/join-keys';
import { matchRows } from '../data/match-rows';
import type { Column, Table } from '../data/table';

const MOST_TRIED = 4;

/** Ids first. A measurement is no key, however distinct its values are. */
function candidates({ columns }: Table): Column[] {
  const isWhole = (column: Column): boolean =>
    column.type !== 'number' || column.values.subarray(0, 1000).every((value) => !(Math.abs(value % 1) > 0));
  return columns
    .filter((column) => !column.question && isWhole(column))
    .sort((a, b) => Number(b.idLike ?? false) - Number(a.idLike ?? false));
}

/** Row numbers, which many programs write first, match whatever the rows are. */
function countsRows(column: Column): boolean {
  return column.type === 'number' && column.values.every((value, row) => value === row + column.values[0]);
}

/**
 * The key under which most rows find one partner. Columns of one name are tried, then pairs of them, such as an id and a
 * visit, then ids of different names. If an id of one name repeats on the right, it is still the guess, to be mended.
 */
export function guessJoinKey(left: Table, right: Table): KeyPair[] {
  const [own, others] = [candidates(left), candidates(right)];
  const sameName = own.flatMap((column): Column[][] => {
    const other = findColumn({ ...right, columns: others }, column.name);
    return other ? [[column, other]] : [];
  });
  const shared = sameName.slice(0, MOST_TRIED).sort(([a], [b]) => Number(countsRows(a)) - Number(countsRows(b)));
  const ids = (columns: Column[]): Column[] => columns.filter(({ idLike }) => idLike).slice(0, MOST_TRIED);
  const kinds = [
    shared.map((pair) => [pair]),
    shared.flatMap((first, i) => shared.slice(i + 1).map((second) => [first, second])),
    ids(own).flatMap((column) => ids(others).map((other) => [[column, other]])),
  ];
  const matched = (key: Column[][]): number => {
    const [a, b] = [left, right].map(({ rows }, side) =>
      keysOf(
        key.map((pair) => pair[side]),
        rows,
      ),
    );
    const match = matchRows(a, b);
    if ('repeated' in match) return 0;
    return (left.rows - match.unmatched.rows) / (key[0].every(countsRows) ? 2 : 1);
  };
  const named = (key: Column[][]): KeyPair[] => key.map(([a, b]) => [a.name, b.name]);
  for (const keys of kinds) {
    const counts = keys.map(matched);
    const most = Math.max(0, ...counts);
    if (most > 0) return named(keys[counts.indexOf(most)]);
  }
  return named(shared.filter(([column]) => column.idLike).slice(0, 1));
}
