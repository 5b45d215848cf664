import { withDefaults } from '#shared/analysis/complete';
import { isAutomatic } from '#shared/analysis/needs-fit';
import type { GroupPair } from '#shared/results/group-key';
import type { Plan } from '#shared/results/plan';
import { setupOf } from '#shared/specs/catalogue';
import { groupName } from '#shared/wording/cohort';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { needsOf } from '../audit/planner';
import { balancedColumns, patternsOf } from '../calibration/balancing';
import type { BoundAnalysis } from '../data/bind';
import { type Cohort, countedRows, rowCountsOf } from '../data/cohort';
import { cellPairs, countByCell, levelsWithCells, totalOver } from '../data/grouping';
import { methodOf } from '../methods/methods';
import { leastGroupRows, leastThresholdRows, sizeWarnings } from '../results/warnings/size-warnings';
import { gatherInts, type Rows } from '../stats/rows';
import { taskOf } from '../tasks/tasks';

function balancedCells({ grouping }: Cohort, analysis: BoundAnalysis): { pairs: GroupPair[]; cells: number[] }[] {
  const columns = balancedColumns(analysis);
  if (columns.length < 2 || setupOf(analysis).balance.levelsOnly) return [];
  const { patterns, patternOf } = patternsOf(grouping, columns);
  const cellsOf = patterns.map((): number[] => []);
  patternOf.forEach((pattern, cell) => cellsOf[pattern].push(cell));
  return cellsOf.map((cells) => ({ pairs: cellPairs(grouping, cells[0], columns), cells }));
}

/** What `auto` will choose is not known before a run, so the defaults stand in for it. */
export function withStandIns(analysis: BoundAnalysis): BoundAnalysis {
  const { task, model, u } = analysis;
  const defaults = withDefaults({ task });
  return { ...analysis, model: model.kind === 'auto' ? defaults.model : model, u: u.kind === 'auto' ? defaults.u : u };
}

export type CodedPlan = Omit<Plan, 'warnings'> & { warnings: CodedWarning[] };

/** The rows that each group would have, and whether they suffice. */
export function planOf(cohort: Cohort, analysis: BoundAnalysis): CodedPlan {
  const { grouping, classes, y } = cohort;
  const { scored } = methodOf(analysis).roles(cohort, isAutomatic(analysis));
  const task = taskOf(analysis);
  const setup = setupOf(analysis);
  const outcome = setup.task.countedOutcome?.(setup)?.value;
  const countOfKind = (rows: Rows): Int32Array =>
    countByCell(grouping, outcome === undefined ? rows : rows.filter((row) => y[row] === outcome));
  const calibrationRows = countOfKind(scored);
  const testRows = countOfKind(countedRows(cohort, cohort.parts.test));
  const needs = needsOf(analysis, leastThresholdRows(analysis));
  const columns = balancedColumns(analysis);
  const planned = (
    pairs: GroupPair[],
    kind: 'level' | 'cell',
    cells: number[],
    balanced: boolean,
  ): Plan['groups'][number] => ({
    ...groupName(pairs),
    kind,
    calibrationRows: totalOver(cells, calibrationRows),
    testRows: totalOver(cells, testRows),
    tooSmall: balanced && totalOver(cells, calibrationRows) < leastGroupRows(analysis),
  });
  const sample = {
    cells: gatherInts(grouping.cellOf, scored),
    classes: classes || task.outcome.strata ? gatherInts(y, scored) : undefined,
  };
  return {
    rows: rowCountsOf(cohort),
    features: analysis.features,
    classes,
    groups: [
      ...levelsWithCells(grouping).map(({ pair, cells, column }) =>
        planned([pair], 'level', cells, columns.includes(column)),
      ),
      ...balancedCells(cohort, analysis).map(({ pairs, cells }) => planned(pairs, 'cell', cells, true)),
    ],
    needs,
    warnings: sizeWarnings(sample, grouping, classes ?? [], analysis),
  };
}
