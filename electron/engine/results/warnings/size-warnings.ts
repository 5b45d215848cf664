import { whyNot } from '#shared/analysis/compatibility';
import { balancesClasses, balancesGroups } from '#shared/analysis/needs-fit';
import type { Analysis, Settings } from '#shared/analysis/schema';
import { formatCount, formatGroup, formatList } from '#shared/format';
import type { Fix } from '#shared/problem';
import type { Warning } from '#shared/results/summary';
import { balancedColumns, membershipsOf, patternsOf, type Sample } from '../../calibration/balancing';
import { cellPairs, type GroupIndex, groupLabel, levelsWithCells, totalOver } from '../../data/grouping';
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

function betterBalances(analysis: Analysis): Fix[] {
  const { balance, balanceOn, smallGroups } = analysis;
  const offers: [boolean, string, Partial<Settings>][] = [
    [
      balance === 'groups' && balanceOn.length > 1,
      'Balance each column, not each combination',
      { balance: 'overlapping' },
    ],
    [balance === 'groups-and-classes', 'Balance classes only', { balance: 'classes' }],
    [smallGroups === 'unbounded', 'Give small groups the pooled threshold', { smallGroups: 'pooled' }],
  ];
  return offers
    .filter(([applies, , settings]) => applies && !whyNot(analysis, settings))
    .map(([, label, settings]) => ({ label, settings }));
}

const WITHOUT_THRESHOLD = {
  regression: 'their intervals are unbounded',
  classification: 'their sets hold every class',
  outliers: 'none of their rows can be flagged',
};

/** Groups with too few calibration rows for a threshold. Counts are left out: `minCell` may withhold them. */
export function sizeWarnings(sample: SampleShape, index: GroupIndex, classes: string[], analysis: Analysis): Warning[] {
  const { task, alpha, calibrationConfidence, smallGroups } = analysis;
  if (!methodOf(analysis).calibrates) return [];
  const least = leastRows(alpha, calibrationConfidence);
  const needed = `the ${formatCount(least)} calibration rows that this target needs`;
  if (sample.cells.length < least) {
    const message = `The rows number fewer than ${needed}, so ${WITHOUT_THRESHOLD[task]}. Add rows, give calibration a larger share, or raise α.`;
    return [{ code: 'too-few-calibration-rows', serious: true, message }];
  }
  const small = thresholdGroups(sample, index, classes, analysis).filter(([, count]) => count < least);
  if (small.length === 0) return [];
  const names = formatList(
    small.map(([label]) => `"${formatGroup(label, 80)}"`),
    4,
  );
  const effect = balancesClasses(analysis)
    ? `each such class is put in every set${balancesGroups(analysis) ? ' of its group' : ''}`
    : WITHOUT_THRESHOLD[task];
  const result =
    smallGroups === 'pooled' ? 'they take the pooled threshold, and have no guarantee of their own' : effect;
  const message = `${names} ${small.length === 1 ? 'has' : 'have'} fewer than ${needed}, so ${result}.`;
  return [{ code: 'small-group', serious: smallGroups === 'unbounded', message, fixes: betterBalances(analysis) }];
}
