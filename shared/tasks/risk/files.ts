import type { Analysis } from '../../analysis/schema';
import type { RunResult } from '../../results/plots';
import { DECISIONS, type Estimate, GAP_METRICS, type GapMetric, type RiskCurve } from '../../results/risk';
import type { Cell } from '../../results/rows';
import { type AuditRow, EVERYONE } from '../../wording/audit-rows';
import { capitalised } from '../../wording/terms';
import { type Field, rangeFields, type TaskView } from '../view';
import { type Counts, hasZones, isKnown, RATES } from './rates';

const CALIBRATION = ['brier', 'observedOverExpected', 'calibrationIntercept', 'calibrationSlope'] as const;

function estimateFields(name: string, of: (row: AuditRow) => Estimate | null | undefined): Field[] {
  return [[name, (row) => of(row)?.value], ...rangeFields(`${name}Ci`, (row) => of(row)?.ci)];
}

export const groupFields: Field[] = [
  ...(['rows', 'events', 'tp', 'fp', 'fn', 'tn'] as const).map((name): Field => [name, ({ risk }) => risk?.[name]]),
  ...(['prevalence', ...GAP_METRICS, 'auc', ...CALIBRATION] as const).flatMap((name) =>
    estimateFields(name, ({ risk }) => risk?.[name]),
  ),
  ...(['meanRisk', 'prevalenceBrier'] as const).map((name): Field => [name, ({ risk }) => risk?.[name]]),
];

const ZONE_KEYS = { 'rule-out': 'ruledOut', refer: 'referred', 'rule-in': 'ruledIn' };

const ZONE_FIELDS = DECISIONS.flatMap((decision) =>
  (['rows', 'events'] as const).map((count): Field => [
    ZONE_KEYS[decision] + capitalised(count),
    ({ risk }) => risk?.decisions?.[decision][count],
  ]),
);

const RULE_IN_FIELDS: Field[] = [
  ...(['verdict', 'testRows', 'covered', 'coverage', 'pValue', 'adjustedPValue'] as const).map((name): Field => [
    `ruleIn${capitalised(name)}`,
    ({ ruleIn }) => ruleIn?.[name],
  ]),
  ...rangeFields('ruleInCi', ({ ruleIn }) => ruleIn?.ci),
];

/** The columns that only some settings fill. */
export function lastFields(analysis: Analysis): Field[] {
  return [
    ...(hasZones(analysis) ? ZONE_FIELDS : []),
    ...(analysis.method.promise === 'both' ? RULE_IN_FIELDS : []),
    ...(analysis.recalibrate
      ? CALIBRATION.flatMap((name) =>
          estimateFields(`recalibrated${capitalised(name)}`, ({ risk }) => risk?.recalibrated?.[name]),
        )
      : []),
    ...(analysis.horizon?.earlyExit === 'lost'
      ? estimateFields('kaplanMeierRisk', ({ risk }) => risk?.kaplanMeierRisk)
      : []),
  ];
}

/** What the plot's cut-off number `at` does in a group. */
export function countsAt({ tp, fp, events, nonEvents }: RiskCurve, at: number): Counts {
  return { tp: tp[at], fp: fp[at], fn: events - tp[at], tn: nonEvents - fp[at] };
}

/** Null where the rate has no rows. */
export function rateOf(counts: Counts, metric: GapMetric): number | null {
  const [count, of] = RATES[metric].counted(counts);
  return of > 0 ? (metric === 'flagRate' ? count : of - count) / of : null;
}

/** Events caught for each row, less the false alerts at the odds of the risk at which someone would act. */
export function netBenefit({ tp, fp, fn, tn }: Counts, risk: number | undefined): number | null {
  return risk === undefined || risk >= 1 ? null : (tp - (fp * risk) / (1 - risk)) / (tp + fp + fn + tn);
}

const blanked = (cells: (Cell | undefined)[]): Cell[] =>
  cells.map((cell) => (typeof cell === 'string' || isKnown(cell) ? cell : null));

function gapRecords({ summary: { gaps = [] } }: RunResult): Cell[][] {
  return gaps.map(({ label, reference, metric, difference, ci, ratio, ratioCi, pValue, adjustedPValue, verdict }) =>
    blanked([
      label,
      reference,
      metric,
      difference,
      ...ci,
      ratio,
      ratioCi?.[0],
      ratioCi?.[1],
      pValue,
      adjustedPValue,
      verdict,
    ]),
  );
}

function cutoffRecords({ plots: { risk: plot } }: RunResult): Cell[][] {
  return (plot?.groups ?? []).flatMap((curve) =>
    plot!.cutoffs.map((cutoff, at) => {
      const counts = countsAt(curve, at);
      const { tp, fp, fn, tn } = counts;
      const rates = GAP_METRICS.map((metric) => rateOf(counts, metric));
      return blanked([
        curve.pairs.length > 0 ? curve.label : EVERYONE,
        cutoff,
        tp,
        fp,
        fn,
        tn,
        ...rates,
        netBenefit(counts, plot!.risks?.[at]),
      ]);
    }),
  );
}

export const files: TaskView['files'] = {
  'gaps.csv': {
    header: [
      'group',
      'reference',
      'metric',
      'difference',
      'ciLower',
      'ciUpper',
      'ratio',
      'ratioCiLower',
      'ratioCiUpper',
      'pValue',
      'adjustedPValue',
      'verdict',
    ],
    records: gapRecords,
  },
  'cutoffs.csv': {
    header: ['group', 'cutoff', 'tp', 'fp', 'fn', 'tn', ...GAP_METRICS, 'netBenefit'],
    records: cutoffRecords,
  },
};
