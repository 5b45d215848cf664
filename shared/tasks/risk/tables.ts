import { formatCount, formatPercent, formatPercentRange, formatPValue } from '../../format';
import { type CalibrationFigures, DECISIONS, type Estimate, type GapMetric } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { type AuditColumn, auditColumns, moreRowsText, numberColumn, verdictColumn } from '../../wording/audit-columns';
import type { AuditRow } from '../../wording/audit-rows';
import { capitalised } from '../../wording/terms';
import type { ResultPart } from '../view';
import { hasLostRows } from './details';
import { decimalRange, decimalText } from './key-figures';
import { auditedRate, hasCutoff, hasPromise, hasZones, isKnown, isProbability, mistakesOf, RATES } from './rates';

type Read<Value> = (row: AuditRow) => Value | null | undefined;

function countColumn(label: string, hint: string, count: Read<number>): AuditColumn {
  return numberColumn(label, { label, hint, format: formatCount }, count);
}

/** A figure over its 95% confidence interval: a percentage, or a number with so many decimals. */
function estimateColumn(label: string, hint: string, estimate: Read<Estimate>, decimals?: number): AuditColumn {
  const format = (value: number | null | undefined): string =>
    decimals ? decimalText(value, decimals) : formatPercent(value);
  const aside = (row: AuditRow): string | undefined => {
    const own = estimate(row);
    if (!own?.ci?.every(isKnown)) return undefined;
    return decimals ? decimalRange(own, decimals) : formatPercentRange(own.ci);
  };
  return { ...numberColumn(label, { label, hint, format }, (row) => estimate(row)?.value), aside };
}

function rateColumn(metric: GapMetric): AuditColumn {
  return estimateColumn(capitalised(RATES[metric].name), RATES[metric].hint, ({ risk }) => risk?.[metric]);
}

const PEOPLE = countColumn('People', 'The group’s test rows.', ({ risk }) => risk?.rows);
const EVENTS = countColumn('Events', 'The test rows that had the event.', ({ risk }) => risk?.events);
const PREVALENCE = estimateColumn('Event rate', 'The share who had the event.', ({ risk }) => risk?.prevalence);
const AUC = estimateColumn(
  'AUC',
  'The chance that the model ranks an event ahead of a non-event. 0.5 is chance, and 1 is perfect.',
  ({ risk }) => risk?.auc,
  3,
);
const CI_NOTE = 'Under each figure is its 95% confidence interval.';

/** The main table: the mistakes that the audited rate is about, or with no cut-off the ranking. */
export function mainColumns(summary: Summary): AuditColumn[] {
  const { analysis } = summary;
  if (!hasCutoff(analysis)) return [PEOPLE, EVENTS, PREVALENCE, AUC];
  const { heading, row: kind, fate } = RATES[auditedRate(analysis)];
  const mistakes = countColumn(heading, `The ${kind}s that ${fate}.`, (row) => mistakesOf(row)?.[0]);
  const own: Record<string, Partial<AuditColumn>> = {
    unbounded: {
      heading: 'Without a cut-off',
      hint: 'Test rows in groups too small for a cut-off. They are left out of the verdict.',
    },
    verdict: {
      aside: (row) => (row.verdict === 'inconclusive' && row.moreTestRows ? moreNeeded(row, kind) : undefined),
    },
  };
  return auditColumns(summary)
    .filter(({ key }) => key !== 'calibrationRows' && (hasPromise(analysis) || !['p', 'verdict'].includes(key)))
    .flatMap((column) => [{ ...column, ...own[column.key] }, ...(column.key === 'testRows' ? [mistakes] : [])]);
}

function moreNeeded(row: AuditRow, kind: string): string | undefined {
  return moreRowsText(row)?.replace(/(?<=(more|few|of) )row/, kind);
}

function countsPart({ analysis }: Summary): ResultPart {
  const columns = [
    PEOPLE,
    EVENTS,
    countColumn('Caught', 'Events that were flagged (true positives).', ({ risk }) => risk?.tp),
    countColumn('Missed', 'Events that were not flagged (false negatives).', ({ risk }) => risk?.fn),
    countColumn('False alerts', 'Non-events that were flagged (false positives).', ({ risk }) => risk?.fp),
    countColumn('Rightly spared', 'Non-events that were not flagged (true negatives).', ({ risk }) => risk?.tn),
    // For a risk, it stands beside the mean risk instead.
    ...(isProbability(analysis) ? [] : [PREVALENCE]),
  ];
  const note = hasZones(analysis) ? 'Flagged means not ruled out.' : undefined;
  return { title: 'Who is caught, missed and falsely flagged', byGroup: { tab: 'Counts', columns }, note };
}

function ratesPart(): ResultPart {
  const columns = [...(['sensitivity', 'specificity', 'ppv', 'npv', 'flagRate'] as const).map(rateColumn), AUC];
  const note = `${CI_NOTE} Sensitivity is the share of events flagged, and specificity the share of non-events spared. PPV is the share of alerts that are right, and NPV the share of all-clears; both change with how common the event is. AUC is the chance of ranking an event ahead of a non-event.`;
  return { title: 'Error rates', byGroup: { tab: 'Rates', columns }, note };
}

function calibrationColumns(
  of: Read<CalibrationFigures>,
  prefix: string = '',
): Record<'ratio' | 'intercept' | 'slope' | 'brier', AuditColumn> {
  const named = (label: string): string => capitalised(prefix + label);
  return {
    ratio: estimateColumn(
      named('O/E'),
      'Observed events over expected. Above 1, the risks are too low.',
      (row) => of(row)?.observedOverExpected,
      2,
    ),
    intercept: estimateColumn(
      named('intercept'),
      'Ideally 0. Above it, the risks are too low.',
      (row) => of(row)?.calibrationIntercept,
      2,
    ),
    slope: estimateColumn(
      named('slope'),
      'Ideally 1. Below it, the risks are too extreme.',
      (row) => of(row)?.calibrationSlope,
      2,
    ),
    brier: estimateColumn(
      named('Brier'),
      'The mean squared error of the risks. Lower is better.',
      (row) => of(row)?.brier,
      3,
    ),
  };
}

function calibrationPart(): ResultPart {
  const columns = [
    PREVALENCE,
    numberColumn(
      'meanRisk',
      { label: 'Mean risk', hint: 'The event rate that the model expects.', format: formatPercent },
      ({ risk }) => risk?.meanRisk,
    ),
    ...Object.values(calibrationColumns(({ risk }) => risk)),
    numberColumn(
      'prevalenceBrier',
      {
        label: 'Brier, no model',
        hint: 'The Brier score of giving everyone the group’s event rate.',
        format: (value) => decimalText(value, 3),
      },
      ({ risk }) => risk?.prevalenceBrier,
    ),
  ];
  const note = `${CI_NOTE} O/E is observed events over expected. True risks have an O/E of 1, an intercept of 0 and a slope of 1. The Brier score is their mean squared error, so lower is better.`;
  return { title: 'Are the risks true?', byGroup: { tab: 'Calibration', columns }, note };
}

function recalibratedPart({ analysis }: Summary): ResultPart {
  const [before, after] = [
    calibrationColumns(({ risk }) => risk),
    calibrationColumns(({ risk }) => risk?.recalibrated, 'mended '),
  ];
  const columns = isProbability(analysis)
    ? [before.ratio, after.ratio, after.intercept, before.slope, after.slope, before.brier, after.brier]
    : Object.values(after);
  const note = `The mended figures are those of cp_risk, which was fitted on the calibration rows. Cut-offs stay on the model’s own output. ${CI_NOTE}`;
  return { title: 'After recalibration', byGroup: { tab: 'Recalibrated', columns }, note };
}

function followUpPart(): ResultPart {
  const hint =
    'The share with the event by the horizon, counting each of the group’s rows in the file for as long as it was seen.';
  const columns = [
    { ...PREVALENCE, heading: 'Event rate, test rows' },
    estimateColumn('Kaplan–Meier, all rows', hint, ({ risk }) => risk?.kaplanMeierRisk),
  ];
  const note = `The event rate leaves out anyone lost to follow-up, which can overstate it. The Kaplan–Meier figure counts every row of the group in the cohort, tested or not, for as long as it was seen, and assumes that those lost fare like those who stayed. ${CI_NOTE}`;
  return { title: 'Allowing for people lost to follow-up', byGroup: { tab: 'Follow-up', columns }, note };
}

const ZONE_NAMES = { 'rule-out': 'Ruled out', refer: 'Referred', 'rule-in': 'Ruled in' };

function zonesPart(): ResultPart {
  const columns = DECISIONS.flatMap((decision): AuditColumn[] => {
    const [name, zone] = [ZONE_NAMES[decision], ({ risk }: AuditRow) => risk?.decisions?.[decision]] as const;
    const under =
      (share: Read<number>) =>
      (row: AuditRow): string | undefined =>
        isKnown(share(row)) ? formatPercent(share(row)) : undefined;
    return [
      {
        ...countColumn(name, 'People, and their share of the group.', (row) => zone(row)?.rows),
        aside: under((row) => zone(row) && zone(row)!.rows / row.risk!.rows),
      },
      {
        ...countColumn(
          `Events ${name.toLowerCase()}`,
          'Those of them who had the event, and their share.',
          (row) => zone(row)?.events,
        ),
        aside: under((row) => zone(row) && zone(row)!.events / zone(row)!.rows),
      },
    ];
  });
  const note =
    'Under a count of people is their share of the group, and under a count of events their share of the people with that decision.';
  return { title: 'Rule out, refer, rule in', byGroup: { tab: 'Decisions', columns }, note };
}

function secondPromisePart(summary: Summary): ResultPart {
  const wrong = hasZones(summary.analysis) ? 'Ruled in' : 'Flagged';
  const kept = ({ ruleIn }: AuditRow): Estimate | undefined =>
    ruleIn && isKnown(ruleIn.coverage) ? { value: ruleIn.coverage, ci: ruleIn.ci } : undefined;
  const columns = [
    countColumn('Non-events', 'The test rows that did not have the event.', ({ ruleIn }) => ruleIn?.testRows),
    countColumn(
      wrong,
      `The non-events that were ${wrong.toLowerCase()}.`,
      ({ ruleIn }) => ruleIn && mistakesOf(ruleIn)?.[0],
    ),
    estimateColumn('Specificity', `The share of non-events that were not ${wrong.toLowerCase()}.`, kept),
    numberColumn(
      'p',
      { label: 'Adjusted p', hint: 'Small when chance cannot explain a shortfall.', format: formatPValue },
      ({ kind, ruleIn }) => (kind === 'overall' ? ruleIn?.pValue : ruleIn?.adjustedPValue),
    ),
    verdictColumn(summary, 'verdict', 'Verdict', ({ ruleIn }) => ruleIn),
  ];
  return {
    title: `The second promise: few non-events are ${wrong.toLowerCase()}`,
    byGroup: { tab: 'Second promise', columns },
    note: CI_NOTE,
  };
}

/** The tables with a line for each group. */
export function groupParts(summary: Summary): ResultPart[] {
  const { analysis } = summary;
  return [
    hasCutoff(analysis) && countsPart(summary),
    hasZones(analysis) && zonesPart(),
    analysis.method.promise === 'both' && secondPromisePart(summary),
    hasCutoff(analysis) && ratesPart(),
    isProbability(analysis) && calibrationPart(),
    analysis.recalibrate !== undefined && recalibratedPart(summary),
    hasLostRows(summary) && followUpPart(),
  ].filter((part) => part !== false);
}
