import { withDefaults } from '#shared/analysis/complete';
import { isAutomatic } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import type { Plan } from '#shared/results/plan';
import { needsOf } from '../audit/planner';
import { balancedColumns, patternsOf } from '../calibration/balancing';
import { estimateSeconds, hasClosedForm } from '../methods/cross-conformal/fit-fold-models';
import type { Runtime } from '../runtime';
import { cellPairs, countByCell, groupLabel, levelsWithCells, totalOver } from '../data/grouping';
import { gatherInts } from '../stats/rows';
import type { BoundAnalysis } from '../data/bind';
import { countedRows, dutiesOf, requireRows, rowCountsOf, type Cohort } from '../data/cohort';
import { teacherDuties } from './imitation';
import { committeeRows } from './predictor';
import { trainingOf } from './training';
import { sizeWarnings } from '../results/warnings/size-warnings';

function balancedCells({ grouping }: Cohort, analysis: BoundAnalysis): { label: string; cells: number[] }[] {
  const columns = balancedColumns(analysis);
  if (columns.length < 2 || analysis.balance === 'overlapping') return [];
  const { patterns, patternOf } = patternsOf(grouping, analysis);
  const cellsOf = patterns.map((): number[] => []);
  patternOf.forEach((pattern, cell) => cellsOf[pattern].push(cell));
  return cellsOf.map((cells) => ({ label: groupLabel(cellPairs(grouping, cells[0], columns)), cells }));
}

/** Whether the run refits once for every row, which is worth an estimate first. */
export function refitsEveryRow(analysis: Analysis): boolean {
  return analysis.method.kind === 'jackknife+' && !hasClosedForm(analysis);
}

export async function refitSeconds(cohort: Cohort, analysis: BoundAnalysis, runtime: Runtime): Promise<number> {
  const duties = dutiesOf(cohort, analysis);
  requireRows(cohort, duties, analysis);
  // What `auto` will choose is not known yet: the defaults stand in for it.
  const timed = isAutomatic(analysis) ? { ...analysis, ...standIns(analysis) } : analysis;
  const [training] = trainingOf(cohort, duties.fitted, timed);
  const rows = analysis.surrogate ? teacherDuties(cohort, duties, analysis) : duties;
  return estimateSeconds(timed, training, committeeRows(cohort, rows, training, timed), runtime);
}

function standIns({ task, model, u }: BoundAnalysis): Pick<BoundAnalysis, 'model' | 'u'> {
  const defaults = withDefaults({ task });
  return { model: model.kind === 'auto' ? defaults.model : model, u: u.kind === 'auto' ? defaults.u : u };
}

/** The rows that each group would have, and whether they suffice. */
export function planOf(cohort: Cohort, analysis: BoundAnalysis): Plan {
  const { grouping, classes, y } = cohort;
  const { scored } = dutiesOf(cohort, analysis);
  const calibrationRows = countByCell(grouping, scored);
  const testRows = countByCell(grouping, countedRows(cohort, cohort.parts.test));
  const needs = needsOf(analysis);
  const columns = balancedColumns(analysis);
  const planned = (
    label: string,
    kind: 'level' | 'cell',
    cells: number[],
    balanced: boolean,
  ): Plan['groups'][number] => ({
    label,
    kind,
    calibrationRows: totalOver(cells, calibrationRows),
    testRows: totalOver(cells, testRows),
    tooSmall: balanced && totalOver(cells, calibrationRows) < needs.leastCalibrationRows,
  });
  const sample = { cells: gatherInts(grouping.cellOf, scored), classes: classes && gatherInts(y, scored) };
  return {
    rows: rowCountsOf(cohort),
    features: analysis.features,
    classes,
    groups: [
      ...levelsWithCells(grouping).map(({ pair, cells, column }) =>
        planned(groupLabel([pair]), 'level', cells, columns.includes(column)),
      ),
      ...balancedCells(cohort, analysis).map(({ label, cells }) => planned(label, 'cell', cells, true)),
    ],
    needs,
    warnings: sizeWarnings(sample, grouping, classes ?? [], analysis),
  };
}
