import * as z from 'zod';
import { columnMeanings, type ImportOptions } from '#shared/analysis/import';
import { type Join, joinKeysOf, joinsSchema, keyPairs, type LaterFiles } from '#shared/analysis/join';
import { parseWith } from '#shared/analysis/parse';
import { foldName } from '#shared/names';
import { attempt, CANCELLED, refuse } from '#shared/problem';
import type { JoinedSource } from '#shared/results/joins';
import type { JoinInfo } from '#shared/table-info';
import { findColumn } from '../engine/data/columns';
import { guessJoinKey } from '../engine/guess/join-key';
import type { Runtime } from '../engine/runtime';
import type { KnownColumn } from '../io/table/chosen-types';
import { aboutJoin, type JoinRequest, joinTables } from '../io/table/join-tables';
import type { LoadedTable } from '../io/table/loaded-table';
import { stackLoaded } from '../io/table/stack';
import { lackedColumns } from './join-findings';
import { type TableReader, tableStore } from './table-store';

/** A join of a calibration, and the files that take the place of its file for later rows. None skips it. */
export interface LaterJoin {
  source: JoinedSource;
  paths: string[];
  import?: ImportOptions;
}

export interface Joiner {
  join(table: LoadedTable, joins: Join<string>[] | undefined, runtime: Runtime): Promise<LoadedTable>;
  /** Makes the joins that can be made, and says what keeps each other one from it. */
  inspect(
    table: LoadedTable,
    joins: Join<string>[],
    runtime: Runtime,
  ): Promise<{ loaded: LoadedTable; joins: JoinInfo[] }>;
  /** Joins later rows as the calibration's own were: the columns get the same names and types. */
  joinLater(table: LoadedTable, joins: LaterJoin[], like: KnownColumn[], runtime: Runtime): Promise<LoadedTable>;
}

async function inJoin<T>(index: number, work: () => T | Promise<T>): Promise<T> {
  const outcome = await attempt(work);
  if (outcome.ok) return outcome.value;
  return refuse(outcome.problem.code === CANCELLED.code ? CANCELLED : aboutJoin(index, outcome.problem));
}

/** Reads and joins files. A join is kept while its tables are, as the pipeline knows a table by its identity. */
export function createJoiner(): Joiner {
  const readers: TableReader[] = [];
  const made = new WeakMap<LoadedTable, { right: LoadedTable; asked: string; joined: LoadedTable }>();

  const reader = (index: number): TableReader => (readers[index] ??= tableStore());

  function joinOnce(left: LoadedTable, right: LoadedTable, request: JoinRequest): LoadedTable {
    const [kept, asked] = [made.get(left), JSON.stringify(request)];
    if (kept?.right === right && kept.asked === asked) return kept.joined;
    const joined = joinTables(left, right, request);
    made.set(left, { right, asked, joined });
    return joined;
  }

  const checked = (joins: Join<string>[]): Join<string>[] => parseWith(joinsSchema(z.string()), joins);

  return {
    async join(table, joins = [], runtime) {
      for (const [index, { data, on, import: options }] of checked(joins).entries()) {
        const request = { index, on: keyPairs(on), import: options };
        table = await inJoin(index, async () => joinOnce(table, await reader(index)(data, options, runtime), request));
      }
      return table;
    },

    async inspect(loaded, joins, runtime) {
      const infos: JoinInfo[] = [];
      for (const [index, { data, on, import: options }] of checked(joins).entries()) {
        const info: JoinInfo = {};
        const outcome = await attempt(() =>
          inJoin(index, async () => {
            const right = await reader(index)(data, options, runtime);
            const { sha256, table, dialect, notices } = right;
            info.read = { sha256, rows: table.rows, dialect, notices, columns: table.columns.map(({ name }) => name) };
            if (keyPairs(on).length === 0) info.guess = guessJoinKey(loaded.table, table);
            loaded = joinOnce(loaded, right, { index, on: keyPairs(on), import: options });
            const { source, unmatched } = loaded.joined!.at(-1)!;
            info.made = { columns: source.columns, unmatched };
          }),
        );
        if (!outcome.ok && outcome.problem === CANCELLED) refuse(CANCELLED);
        infos.push(outcome.ok ? info : { ...info, problem: outcome.problem });
      }
      return { loaded, joins: infos };
    },

    async joinLater(table, joins, like, runtime) {
      const types = new Map(like.map(({ name, type }) => [foldName(name), type]));
      for (const [index, { source, paths, import: given }] of joins.entries()) {
        if (paths.length === 0) continue;
        const options = { ...columnMeanings(source.import), ...given };
        const known = source.columns.flatMap(([from, name]) => {
          const type = types.get(foldName(name));
          return type ? { name: from, type } : [];
        });
        table = await inJoin(index, async () => {
          const parts = [];
          for (const path of paths) parts.push(await reader(index)(path, options, runtime, known));
          return joinOnce(table, stackLoaded(parts), { index, on: source.on, import: options, names: source.columns });
        });
      }
      return table;
    },
  };
}

/** A run's new rows are joined to a join's own `newData`; or else to its `data`, if they have its key and lack its columns. */
export function joinsForNewRows(
  data: LoadedTable,
  joins: Join<string>[],
  fresh: LoadedTable,
  like: KnownColumn[],
): LaterJoin[] {
  const used = like.map(({ name }) => name);
  const gained = new Set<string>();
  return (data.joined ?? []).map(({ source }, index) => {
    const join = joins[index];
    const hasKey = source.on.every(([name]) => findColumn(fresh.table, name) ?? gained.has(foldName(name)));
    const isNeeded = hasKey && lackedColumns(fresh, source, used).length > 0;
    const paths = join.newData === undefined ? (isNeeded ? [join.data] : []) : [join.newData];
    if (paths.length > 0) for (const [, name] of source.columns) gained.add(foldName(name));
    return { source, paths, import: join.import };
  });
}

/** A saved calibration's joins, with the files that were given for each. */
export function laterJoins(saved: JoinedSource[] = [], given: LaterFiles<string>[] = []): LaterJoin[] {
  if (given.length > saved.length) refuse('no-such-join', { joins: saved });
  return saved.map((source, index) => ({ source, paths: given[index]?.data ?? [], import: given[index]?.import }));
}

/** A saved calibration's join, as an analysis file would hold it. */
export function asWritten({ file, on, import: options, sha256 }: JoinedSource): Join<string> {
  return { data: file, on: joinKeysOf(on), import: options, dataSha256: sha256 };
}
