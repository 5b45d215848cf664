import { isUsable } from '#shared/analysis/roles';
import type { Condition } from '#shared/analysis/schema';
import type { HiddenGroup } from '#shared/results/diagnostics';
import { auditFamily } from '../../audit/audit';
import { hiddenGroupTask, type SuspectGroup } from './search';
import type { Runtime } from '../../runtime';
import { findColumn } from '../../data/columns';
import { countByKey, gatherInts, rowsWhere } from '../../stats/rows';
import type { Column } from '../../data/table';
import type { Evaluation } from '../../methods/evaluate';

/** Columns that a weak group may be described by. */
function searchedColumns({ batch: { table }, calibration: { analysis, features } }: Evaluation): Column[] {
  const { task, target, split, model } = analysis;
  // A detector is meant to flag extreme values of what it reads, so finding that it does would be no finding.
  const detected = features.filter(({ levels }) => !levels).map(({ name }) => name);
  const left = [
    target,
    split.unit,
    ...(task === 'outliers' ? [...detected, 'score' in model ? model.score : undefined] : []),
  ];
  const leftOut = new Set(left.map((name) => name && findColumn(table, name)));
  return table.columns.filter((column) => isUsable(column) && !column.question && !leftOut.has(column));
}

/** The suspects that the half of the test rows unseen by the search confirms. */
function confirmed(
  { batch, evidence, counted }: Evaluation,
  suspects: SuspectGroup[],
  runtime: Runtime,
): HiddenGroup[] {
  // The audit itself covers every level and cell of the named columns; only their bands can be drawn differently.
  const isNamed = ({ column }: Condition): boolean =>
    evidence.analysis.groups.some((group) => group.column === column && !group.cuts);
  const rules = suspects.filter(({ conditions }) => !conditions.every(isNamed));
  const subsets = rules.map((rule) => {
    const places = gatherInts(counted, rule.places);
    const inCell = countByKey(batch.cells, places, evidence.cellCount);
    return { places, cells: [...rowsWhere(inCell.length, (cell) => inCell[cell] > 0)] };
  });
  return auditFamily(evidence, subsets, runtime).flatMap((figures, i) => {
    const { rule, conditions, groups } = rules[i];
    const { verdict, adjustedPValue } = figures;
    return verdict === 'under-covered' && adjustedPValue !== null
      ? { rule, conditions, groups, ...figures, adjustedPValue }
      : [];
  });
}

/** Starts the search for weak groups that nobody named, on another thread. Calling the result gives them. */
export function seekHiddenGroups(evaluation: Evaluation, runtime: Runtime): () => Promise<HiddenGroup[]> {
  const { batch, evidence, counted } = evaluation;
  const { alpha, seed } = evidence.analysis;
  const isEveryRow = counted.length === batch.rows.length;
  const { covered } = evidence.judgement;
  const suspects = runtime.aside(hiddenGroupTask, {
    columns: searchedColumns(evaluation),
    rows: isEveryRow ? batch.rows : gatherInts(batch.rows, counted),
    covered: isEveryRow ? covered : Uint8Array.from(counted, (place) => covered[place]),
    alpha,
    seed,
  });
  return async () => confirmed(evaluation, await suspects(), runtime);
}
