import type { Analysis } from '#shared/analysis/schema';
import { countOf, formatName, formatValue } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import type { Answered } from '../../audit/answered';
import type { Cohort } from '../../data/cohort';
import { gather } from '../../stats/rows';
import { quantilesInPlace } from '../../stats/select';
import type { Task } from '../task';

type Check = NonNullable<Task['outcomeWarnings']>;

/** The 99th percentile is this many times further above the median than the 1st is below it. */
const SKEWED = 4;

const skewedTarget: Check = ({ y, included }, { transform, bounds, method, target = '' }) => {
  if (transform !== 'none' || bounds || method.kind === 'as-given') return [];
  const [least, low, median, high] = quantilesInPlace(gather(y, included), [0, 0.01, 0.5, 0.99]);
  // A target far from 0 gets no negative ends, however skewed it is.
  if (least < 0 || high - median < SKEWED * (median - low) || high < 3 * median || high === median) return [];
  const scale = least > 0 ? 'log' : 'log1p';
  return [
    {
      code: 'skewed-target',
      message: `"${formatName(target)}" is skewed and never negative, so intervals may reach below 0. The ${scale} scale, or a bound at 0, prevents that and keeps the guarantee.`,
      fixes: [
        { label: `Use the ${scale} scale`, settings: { transform: scale, ...(least === 0 && { bounds: { min: 0 } }) } },
        { label: 'Clip at 0', settings: { bounds: { min: 0 } } },
      ],
    },
  ];
};

const outsideBounds = (
  { y, included, table }: Pick<Cohort, 'y' | 'included' | 'table'>,
  { bounds }: Pick<Analysis, 'bounds'>,
): Warning[] => {
  if (!bounds) return [];
  const { min = -Infinity, max = Infinity } = bounds;
  const outside = included.filter((row) => y[row] < min || y[row] > max);
  if (outside.length === 0) return [];
  const message = `The bounds (${formatValue(min)} to ${formatValue(max)}) rule out the outcome of ${countOf(outside.length, 'row')}, the first on line ${table.lines[outside[0]]}. No interval can cover those, so the guarantee does not hold: widen the bounds or correct the data.`;
  return [{ code: 'outside-bounds', serious: true, message }];
};

export const outcomeWarnings: Check = (cohort, settings) => [
  ...outsideBounds(cohort, settings),
  ...skewedTarget(cohort, settings),
];

/** A new table's outcomes can break the bounds too. The cohort's own are checked before the run. */
export function boundsFaults({ batch, analysis: { bounds } }: Answered): Warning[] {
  if (batch.source !== 'new' || !bounds) return [];
  return outsideBounds({ table: batch.table, y: batch.labelled.y, included: batch.labelled.rows }, { bounds });
}
