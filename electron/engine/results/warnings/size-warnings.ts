import { balancesClasses } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import type { GroupFigures } from '#shared/results/figures';
import { MIN_LEVEL_ROWS } from '#shared/specs/balances';
import { setupOf } from '#shared/specs/catalogue';
import { groupLabel } from '#shared/wording/cohort';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { balancedColumns, membershipsOf, patternsOf, type Sample } from '../../calibration/balancing';
import { cellPairs, type GroupIndex, levelsWithCells, totalOver } from '../../data/grouping';
import { methodOf } from '../../methods/methods';
import { leastRows } from '../../stats/rank';
import { taskOf } from '../../tasks/tasks';
import { mergeOffers } from './merge-offers';

type SampleShape = Pick<Sample, 'cells' | 'classes'>;

function countCells({ cells }: SampleShape, index: GroupIndex): Int32Array {
  const counts = new Int32Array(index.cells.length);
  for (let i = 0; i < cells.length; i++) counts[cells[i]]++;
  return counts;
}

/** Each group whose own calibration rows set a threshold, and how many it has. */
function thresholdGroups(
  sample: SampleShape,
  index: GroupIndex,
  classes: string[],
  analysis: Analysis,
): [string, number][] {
  const columns = balancedColumns(analysis);
  if (setupOf(analysis).balance.levelsOnly) {
    const counts = countCells(sample, index);
    const levels = levelsWithCells(index).filter(({ column }) => columns.includes(column));
    return levels.map(({ pair, cells }) => [groupLabel([pair]), totalOver(cells, counts)]);
  }
  const slots = balancesClasses(analysis) ? classes.length : 1;
  const { patterns, patternOf } = patternsOf(index, columns);
  return membershipsOf(sample, patternOf, patterns.length, slots).map(({ length: count }, slot) => {
    const pairs = cellPairs(index, patternOf.indexOf(Math.floor(slot / slots)), columns);
    if (slots > 1) pairs.push([analysis.target ?? '', classes[slot % slots]]);
    return [groupLabel(pairs), count];
  });
}

/** The rows of each outcome that sets thresholds apart; all of them together if the task has none such. */
function calibratingRows(sample: SampleShape, analysis: Analysis): { outcome?: number; rows: SampleShape }[] {
  const outcomes = taskOf(analysis).calibratingOutcomes?.(analysis) ?? [];
  if (outcomes.length === 0) return [{ rows: sample }];
  return outcomes.map((outcome) => ({
    outcome,
    rows: { cells: sample.cells.filter((_, i) => sample.classes?.[i] === outcome) },
  }));
}

/** The fewest calibration rows that can set a threshold. */
export function leastThresholdRows(analysis: Analysis): number {
  return taskOf(analysis).leastCalibrationRows?.(analysis) ?? leastRows(analysis.alpha, analysis.calibrationConfidence);
}

/** The fewest calibration rows with which a group has a guarantee of its own. */
export function leastGroupRows(analysis: Analysis): number {
  const least = leastThresholdRows(analysis);
  return setupOf(analysis).balance.oneThreshold ? Math.max(least, analysis.minLevelRows ?? MIN_LEVEL_ROWS) : least;
}

/** Whether a group's test rows missed either of its promises, by chance or not. */
function missedTarget(group: GroupFigures, { alpha }: Analysis): boolean {
  return [group, group.ruleIn].some(
    (audit) => audit && audit.verdict !== 'no-promise' && (audit.testRows - audit.covered) / audit.testRows > alpha,
  );
}

/** Groups with too few calibration rows for a threshold. `audited` has their figures, once there are any. */
export function sizeWarnings(
  sample: SampleShape,
  index: GroupIndex,
  classes: string[],
  analysis: Analysis,
  audited: GroupFigures[] = [],
): CodedWarning[] {
  if (!methodOf(analysis).calibrates) return [];
  const forEveryone = leastThresholdRows(analysis);
  const least = leastGroupRows(analysis);
  return calibratingRows(sample, analysis).flatMap(({ outcome, rows }): CodedWarning[] => {
    const { length } = rows.cells;
    if (length < forEveryone)
      return [
        {
          code: 'too-few-calibration-rows',
          facts: { analysis, outcome, least: forEveryone, more: forEveryone - length },
        },
      ];
    const labels = thresholdGroups(rows, index, classes, analysis)
      .filter(([, count]) => count < least)
      .map(([label]) => label);
    const code = setupOf(analysis).balance.oneThreshold ? 'level-left-out' : 'small-group';
    if (labels.length === 0) return [];
    // Merging levels can't be relied on to give every class enough rows.
    const merges = balancesClasses(analysis) ? [] : mergeOffers(index, countCells(rows, index), least, analysis);
    const offered = merges.flatMap(({ column, levels }) => levels.map((level) => groupLabel([[column, level]])));
    const mayMerge = new Set([...labels, ...offered]);
    const belowTarget = audited
      .filter((group) => group.kind === 'level' && mayMerge.has(group.label) && missedTarget(group, analysis))
      .map(({ label }) => label);
    return [{ code, facts: { labels, least, outcome, analysis, merges, belowTarget } }];
  });
}
