import { isUsable } from '#shared/analysis/roles';
import type { Condition } from '#shared/analysis/schema';
import type { HiddenGroup } from '#shared/results/diagnostics';
import { findColumn } from '../../data/columns';
import type { Column } from '../../data/table';
import type { Evaluation } from '../../methods/evaluate';
import type { Runtime } from '../../runtime';
import { countByKey, gatherInts, rowsWhere } from '../../stats/rows';
import { taskOf } from '../../tasks/tasks';
import { hiddenGroupTask, type SuspectGroup } from './search';

/** Columns that a weak group may be described by. */
function searchedColumns(evaluation: Evaluation, others: string[]): Column[] {
  const { analysis } = evaluation;
  const { table } = evaluation.batch;
  const unsearched = [
    ...others,
    analysis.target,
    analysis.split.unit,
    ...(taskOf(analysis).unsearchedColumns?.(evaluation) ?? []),
  ];
  const leftOut = new Set(unsearched.map((name) => name && findColumn(table, name)));
  return table.columns.filter((column) => isUsable(column) && !column.question && !leftOut.has(column));
}

/** The rules that are also under-covered in the half of the test rows that the search did not see. */
function confirmed({ batch, analysis, auditor, counted }: Evaluation, suspects: SuspectGroup[]): HiddenGroup[] {
  // The audit itself covers every level and cell of the named columns; only bands, periods and merged levels can be drawn differently.
  const isNamed = ({ column }: Condition): boolean =>
    analysis.groups.some((group) => group.column === column && !(group.cuts ?? group.period ?? group.merge));
  const rules = suspects.filter(({ conditions }) => !conditions.every(isNamed));
  const subsets = rules.map((rule) => {
    const places = gatherInts(counted, rule.places);
    const inCell = countByKey(batch.cells, places, batch.grouping.cells.length);
    return { isPartial: true, places, cells: [...rowsWhere(inCell.length, (cell) => inCell[cell] > 0)] };
  });
  return auditor.family(subsets).flatMap((figures, i) => {
    const { rule, conditions, groups } = rules[i];
    const { verdict, adjustedPValue } = figures;
    return verdict === 'under-covered' && adjustedPValue !== null
      ? { rule, conditions, groups, ...figures, adjustedPValue }
      : [];
  });
}

/** Starts the search for weak groups that nobody named, on another thread. Calling the result gives them. */
export function seekHiddenGroups(
  evaluation: Evaluation,
  runtime: Runtime,
  unsearched: string[] = [],
): () => Promise<HiddenGroup[]> {
  const { batch, analysis, judgement, counted } = evaluation;
  const { alpha, seed } = analysis;
  const isEveryRow = counted.length === batch.rows.length;
  const { covered } = judgement;
  const suspects = runtime.aside(hiddenGroupTask, {
    columns: searchedColumns(evaluation, unsearched),
    rows: isEveryRow ? batch.rows : gatherInts(batch.rows, counted),
    covered: isEveryRow ? covered : Uint8Array.from(counted, (place) => covered[place]),
    alpha,
    seed,
  });
  return async () => confirmed(evaluation, await suspects());
}
