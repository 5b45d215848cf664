import { foldName } from '#shared/names';
import { attempt, type Problem, refuse } from '#shared/problem';
import type { JoinedSource } from '#shared/results/joins';
import type { Warning } from '#shared/results/summary';
import { joinAdvice } from '#shared/wording/joins';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { findColumn } from '../engine/data/columns';
import { countByCell, everyoneAndLevels, type Grouping, totalOver } from '../engine/data/grouping';
import { rowsWhere } from '../engine/stats/rows';
import type { Joined, LoadedTable } from '../io/table/loaded-table';

/** Those of the named columns that a join gave, and that a later table lacks. */
export function lackedColumns({ table }: LoadedTable, { columns }: JoinedSource, names: string[]): string[] {
  const wanted = new Set(names.map(foldName));
  return columns.map(([, name]) => name).filter((name) => wanted.has(foldName(name)) && !findColumn(table, name));
}

function unmatchedByLevel({ partners, unmatched }: Joined, grouping?: Grouping): JoinedSource['groups'] {
  if (!grouping || unmatched.rows === 0) return undefined;
  const kept = rowsWhere(partners.length, (row) => grouping.cellOf[row] >= 0);
  const [all, lonely] = [kept, kept.filter((row) => partners[row] < 0)].map((rows) => countByCell(grouping, rows));
  return everyoneAndLevels(grouping)
    .slice(1)
    .map(({ name, cells }) => ({ ...name, rows: totalOver(cells, all), unmatched: totalOver(cells, lonely) }))
    .filter(({ rows }) => rows > 0);
}

/** What the summary says of each file that was joined to a table. */
export function joinedSources({ joined }: LoadedTable, grouping?: Grouping): JoinedSource[] | undefined {
  return joined?.map((join) => {
    const groups = unmatchedByLevel(join, grouping);
    return { ...join.source, ...(groups && { groups }) };
  });
}

export function joinWarnings({ table, joined = [] }: LoadedTable, grouping?: Grouping): Warning[] {
  return joined
    .filter(({ unmatched }) => unmatched.rows > 0)
    .map((join) => {
      const facts = {
        file: join.source.file,
        table,
        unmatched: join.unmatched,
        groups: unmatchedByLevel(join, grouping),
      };
      return wordWarning({ code: 'unmatched-rows', facts });
    });
}

/** New rows need no outcome. But if the calibration's came from a joined file, that file may have been forgotten. */
export function skippedJoinWarnings(
  loaded: LoadedTable,
  joins: { source: JoinedSource }[],
  target?: string,
): Warning[] {
  const sources = joins.map(({ source }) => source);
  return sources.flatMap((source, index) => {
    const columns = lackedColumns(loaded, source, target === undefined ? [] : [target]);
    return columns.length > 0 ? wordWarning({ code: 'join-skipped', facts: { joins: sources, index, columns } }) : [];
  });
}

/** Too few rows are often for want of partners, and a lacking column for want of a file. */
function withJoinAdvice(problem: Problem, loaded: LoadedTable, skipped: JoinedSource[], needed: string[]): Problem {
  const { code, column, file, line, remedy } = problem;
  const origin = column === undefined ? undefined : findColumn(loaded.table, column)?.origin;
  const lacking = code === 'missing-column' ? skipped.map((source) => lackedColumns(loaded, source, needed)) : [];
  const advice = [
    ...(/^(no|too-few)-.*rows$/.test(code) ? joinWarnings(loaded).map(({ message }) => message) : []),
    ...lacking.flatMap((columns, index) => (columns.length > 0 ? joinAdvice(skipped, index, columns) : [])),
  ];
  return {
    ...problem,
    ...(origin && file === loaded.table.file && line === undefined && { file: origin.table.file }),
    remedy: [...advice, remedy].join(' '),
  };
}

/** Does some work on a table, and adds what is known of its joins to a refusal. `saved` are a calibration's joins. */
export async function mindingJoins<T>(
  loaded: LoadedTable,
  work: () => Promise<T>,
  saved: { joins?: JoinedSource[]; needed: string[] } = { needed: [] },
): Promise<T> {
  const outcome = await attempt(work);
  if (outcome.ok) return outcome.value;
  const hasJoins = loaded.joined ?? saved.joins;
  return refuse(hasJoins ? withJoinAdvice(outcome.problem, loaded, saved.joins ?? [], saved.needed) : outcome.problem);
}
