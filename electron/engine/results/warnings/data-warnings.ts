import { needsFeatures } from '#shared/analysis/needs-fit';
import { reservedColumns } from '#shared/analysis/roles';
import { countOf, formatCount, formatList, formatName, formatValue } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import { determinationOf, leakageRows } from '../../diagnostics/leakage';
import { quantilesInPlace } from '../../stats/select';
import { findColumn, labelAt } from '../../data/columns';
import { encode, learnEncoding } from '../../data/encoding';
import { gather } from '../../stats/rows';
import type { Column } from '../../data/table';
import type { BoundAnalysis } from '../../data/bind';
import { rowCountsOf, type Cohort } from '../../data/cohort';

type Check = (cohort: Cohort, analysis: BoundAnalysis) => Warning[];

const LEAKING = 0.9;

const leakage: Check = ({ table, included, y }, analysis) => {
  const { target, task, features } = analysis;
  if (!target || !needsFeatures(analysis)) return [];
  const rows = leakageRows(included);
  const determination = determinationOf(gather(y, rows), task !== 'regression');
  const leaks = (name: string): boolean =>
    determination(encode(table, learnEncoding(table, name, rows), rows)) >= LEAKING;
  return features.filter(leaks).map((name) => ({
    code: 'leakage',
    serious: true,
    message: `"${formatName(name)}" alone nearly reproduces "${formatName(target)}". If it is derived from the outcome, or is not known when a prediction is needed, these results are too good to be true.`,
    fixes: [
      {
        label: `Leave out ${formatName(name, 30)}`,
        settings: { features: features.filter((other) => other !== name) },
      },
    ],
  }));
};

const ID_ROWS = 50_000;
/** Longer values are free text, not ids. */
const LONGEST_ID = 40;

const repeatedIds: Check = ({ table, included }, { split }) => {
  if (split.unit) return [];
  const repeats = (column: Column): boolean => {
    const ids = Array.from(included.subarray(0, ID_ROWS), (row) => labelAt(column, row)).filter((id) => id !== null);
    return ids.every((id) => id.length <= LONGEST_ID) && new Set(ids).size < 0.99 * ids.length;
  };
  return table.columns
    .filter((column) => column.idLike && repeats(column))
    .map(({ name }) => ({
      code: 'repeated-id',
      serious: true,
      message: `"${formatName(name)}" looks like an id, and its values repeat. Rows of one person on both sides of the split make coverage look better than it will be for new people. If it names a person, make it the unit.`,
      fixes: [{ label: `Make ${formatName(name, 30)} the unit`, settings: { split: { ...split, unit: name } } }],
    }));
};

const idsLeftOut: Check = ({ table }, analysis) => {
  if (!needsFeatures(analysis)) return [];
  const used = new Set([...analysis.features, ...reservedColumns(analysis)].map((name) => findColumn(table, name)));
  const left = table.columns.filter((column) => (column.idLike || column.type === 'text') && !used.has(column));
  if (left.length === 0) return [];
  const names = formatList(
    left.map(({ name }) => `"${formatName(name, 30)}"`),
    5,
  );
  return [{ code: 'ids-left-out', message: `Taken for ids or free text, and so not used as features: ${names}.` }];
};

const excludedRows: Check = (cohort) => {
  const { read, filtered, excluded } = rowCountsOf(cohort);
  if (excluded === 0) return [];
  const message = `${formatCount(excluded)} of ${countOf(read - filtered, 'row')} lack a value that the analysis needs, and were excluded. The results may not hold for rows like them.`;
  return [{ code: 'excluded-rows', serious: excluded > 0.2 * (read - filtered), message }];
};

/** The 99th percentile is this many times further above the median than the 1st is below it. */
const SKEWED = 4;

const skewedTarget: Check = ({ y, included }, { task, transform, bounds, method, target = '' }) => {
  if (task !== 'regression' || transform !== 'none' || bounds || method.kind === 'as-given') return [];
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

const outsideBounds: Check = ({ y, included, table }, { bounds }) => {
  if (!bounds) return [];
  const { min = -Infinity, max = Infinity } = bounds;
  const outside = included.filter((row) => y[row] < min || y[row] > max);
  if (outside.length === 0) return [];
  const message = `The bounds (${formatValue(min)} to ${formatValue(max)}) rule out the outcome of ${countOf(outside.length, 'row')}, the first on line ${table.lines[outside[0]]}. No interval can cover those, so the guarantee does not hold: widen the bounds or correct the data.`;
  return [{ code: 'outside-bounds', serious: true, message }];
};

/** What is wrong with the data for this analysis, known before anything is fitted. */
export function dataWarnings(cohort: Cohort, analysis: BoundAnalysis): Warning[] {
  const checks = [leakage, repeatedIds, outsideBounds, excludedRows, skewedTarget, idsLeftOut];
  return checks.flatMap((check) => check(cohort, analysis));
}
