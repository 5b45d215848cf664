import type { Analysis } from '#shared/analysis/schema';
import type { Audit } from '#shared/results/figures';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Answered } from '../../audit/answered';
import type { Cohort } from '../../data/cohort';
import { placeOfCell } from '../../data/columns';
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
  return [{ code: 'skewed-target', facts: { target, hasZero: least === 0 } }];
};

const outsideBounds = (
  { y, included, table }: Pick<Cohort, 'y' | 'included' | 'table'>,
  { bounds, target = '' }: Pick<Analysis, 'bounds' | 'target'>,
): CodedWarning[] => {
  if (!bounds) return [];
  const { min = -Infinity, max = Infinity } = bounds;
  const outside = included.filter((row) => y[row] < min || y[row] > max);
  if (outside.length === 0) return [];
  const { file, line } = placeOfCell(table, outside[0], target);
  return [
    { code: 'outside-bounds', facts: { min, max, rows: outside.length, line, ...(file !== table.file && { file }) } },
  ];
};

export const outcomeWarnings: Check = (cohort, settings) => [
  ...outsideBounds(cohort, settings),
  ...skewedTarget(cohort, settings),
];

/** A new table's outcomes can break the bounds too. The cohort's own are checked before the run. */
export function boundsFaults({ batch, analysis: { bounds } }: Answered): CodedWarning[] {
  if (batch.source !== 'new' || !bounds) return [];
  return outsideBounds({ table: batch.table, y: batch.labelled.y, included: batch.labelled.rows }, { bounds });
}

/** An interval that spans this share of the outcomes' range rules out next to nothing. */
const VAGUE_SHARE = 0.75;

/** The range of fewer outcomes than this says little of the values that are possible. */
const LEAST_OUTCOMES = 100;

/** Groups can be on target by intervals that hold nearly every value. If everyone's do, the model is at fault instead. */
export function vagueWarnings({ batch: { y, audited } }: Answered, { overall, groups }: Audit): CodedWarning[] {
  if (audited.length < LEAST_OUTCOMES) return [];
  let [least, most] = [Infinity, -Infinity];
  for (const place of audited) {
    least = Math.min(least, y[place]);
    most = Math.max(most, y[place]);
  }
  const isVague = ({ meanWidth }: Audit['overall']): boolean => (meanWidth ?? 0) >= VAGUE_SHARE * (most - least);
  const labels = isVague(overall) ? [] : groups.filter(isVague).map(({ label }) => label);
  return labels.length > 0 ? [{ code: 'vague-intervals', facts: { labels } }] : [];
}
