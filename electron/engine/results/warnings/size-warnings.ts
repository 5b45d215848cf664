import { balancesClasses } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { groupLabel } from '#shared/wording/cohort';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { balancedColumns, membershipsOf, patternsOf, type Sample } from '../../calibration/balancing';
import { cellPairs, type GroupIndex, levelsWithCells, totalOver } from '../../data/grouping';
import { methodOf } from '../../methods/methods';
import { leastRows } from '../../stats/rank';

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
  if (analysis.balance === 'overlapping') {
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

/** Groups with too few calibration rows for a threshold. */
export function sizeWarnings(
  sample: SampleShape,
  index: GroupIndex,
  classes: string[],
  analysis: Analysis,
): CodedWarning[] {
  const { task, alpha, calibrationConfidence } = analysis;
  if (!methodOf(analysis).calibrates) return [];
  const least = leastRows(alpha, calibrationConfidence);
  if (sample.cells.length < least) return [{ code: 'too-few-calibration-rows', facts: { task, least } }];
  const small = thresholdGroups(sample, index, classes, analysis).filter(([, count]) => count < least);
  return small.length > 0
    ? [{ code: 'small-group', facts: { labels: small.map(([label]) => label), least, analysis } }]
    : [];
}
