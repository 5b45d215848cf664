import type { Analysis } from '../analysis/schema';
import { sentences } from '../charts/chart';
import { countOf, formatCount, formatExactPercent, formatList, formatName, formatNumber, NO_FIGURE } from '../format';
import { groupKey } from '../results/group-key';
import { type Monitored, type PeriodFigures, RECENT_PERIODS, type Series } from '../results/monitoring';
import type { RunResult } from '../results/plots';
import type { Cell } from '../results/rows';
import type { Summary } from '../results/summary';
import { isWithheld } from '../results/withheld';
import { ranked } from '../shortlist';
import { missedSide } from './details';
import { guaranteeOf } from './guarantee';
import type { Headline } from './headline';
import type { Tiles } from './key-figures';
import { capitalised, groupInProse, groupNamer, rateScale, termsFor } from './terms';
import { fallsShort } from './verdicts';

/** A summary whose rows were followed period by period. */
export type MonitoredSummary = Summary & { monitoring: Series[]; monitored: Monitored };

export function isMonitored(summary: Summary): summary is MonitoredSummary {
  return summary.monitored !== undefined;
}

/** Whether an alarm could have been raised. If so it decides the finding, and the audit of all periods together does not. */
export function goesByAlarm({ monitored }: Summary): boolean {
  return monitored !== undefined && monitored.logLimit !== null && monitored.periods.length > 0;
}

const unitOf = ({ monitor }: Analysis): string => monitor?.period ?? 'period';

export function coverageOf({ testRows, covered }: Pick<PeriodFigures, 'testRows' | 'covered'>): {
  coverage: number | null;
} {
  return { coverage: testRows > 0 ? covered / testRows : null };
}

function pooled(periods: PeriodFigures[]): { testRows: number; covered: number } {
  return periods.reduce(
    (sum, each) => ({ testRows: sum.testRows + each.testRows, covered: sum.covered + each.covered }),
    { testRows: 0, covered: 0 },
  );
}

/** Evidence starts at 1 and falls as sound rows arrive, so below that it would only rank the smallest series first. */
const latestEvidence = ({ periods }: Series): number => Math.max(0, periods.at(-1)?.logEvidence ?? 0);

/** Those that alarmed, the earliest first; then everyone; then those that have gathered evidence, the most first; then the others. */
export function seriesInOrder({ monitoring }: MonitoredSummary): Series[] {
  const alarmed = monitoring
    .filter(({ alarm }) => alarm)
    .sort((a, b) => Number(a.alarm! > b.alarm!) - Number(a.alarm! < b.alarm!) || latestEvidence(b) - latestEvidence(a));
  const quiet = monitoring
    .filter(({ alarm }) => !alarm)
    .sort((a, b) => a.pairs.length - b.pairs.length || latestEvidence(b) - latestEvidence(a));
  return [...alarmed, ...quiet];
}

export function seriesName(series: Series, summary: Summary): string {
  return series.pairs.length > 0 ? groupInProse(series, summary) : 'everyone';
}

function spanText({ analysis, monitored: { periods } }: MonitoredSummary): string {
  return periods.length === 1
    ? periods[0]
    : `${countOf(periods.length, unitOf(analysis))}, ${periods[0]} to ${periods.at(-1)}`;
}

export function monitoringHeadline(summary: MonitoredSummary): Headline {
  const { analysis, monitored } = summary;
  const { theRate, fails, goal } = termsFor(analysis);
  const { goalText } = rateScale(analysis);
  if (monitored.alarms === 0) return { tone: 'neutral', headline: `no alarm for ${theRate} in ${spanText(summary)}` };
  const [first] = seriesInOrder(summary);
  if (!first?.alarm)
    return {
      tone: 'fail',
      headline: `alarm: ${theRate} ${fails} the ${goalText} ${goal} in rows whose figures are withheld`,
    };
  const more = monitored.alarms > 1 ? ` (the first of ${formatCount(monitored.alarms)} alarms)` : '';
  return {
    tone: 'fail',
    headline: `alarm in ${first.alarm}: ${theRate} ${fails} the ${goalText} ${goal} for ${seriesName(first, summary)}${more}`,
  };
}

/** A group that the thresholds were not set for can fail with no change at all, and again after recalibrating. */
function unpromisedText(series: Series, summary: Summary): string | undefined {
  const { analysis, groups, warnings } = summary;
  const group = groups.find((each) => groupKey(each) === groupKey(series));
  return group && !group.guaranteed && guaranteeOf(analysis, warnings).holds
    ? 'That group had no guarantee of its own, and recalibrating alone may not mend it.'
    : undefined;
}

/** `43.0% (125 of 291)`. Undefined if there are no rows, or some are withheld. */
function rateWithCounts(periods: PeriodFigures[], analysis: Analysis): string | undefined {
  const { testRows, covered } = pooled(periods);
  if (!(testRows > 0)) return undefined;
  const counted = termsFor(analysis).flipped ? testRows - covered : covered;
  return `${rateScale(analysis).text({ coverage: covered / testRows })} (${formatCount(counted)} of ${formatCount(testRows)})`;
}

function alarmText(summary: MonitoredSummary): string | undefined {
  const { analysis, monitored } = summary;
  const [first, ...others] = seriesInOrder(summary).filter(({ alarm }) => alarm);
  if (!first) return undefined;
  const at = first.periods.findIndex(({ period }) => period === first.alarm);
  const [before, since] = [first.periods.slice(0, at), first.periods.slice(at)].map((part) =>
    rateWithCounts(part, analysis),
  );
  const audited =
    first.pairs.length > 0 ? summary.groups.find((each) => groupKey(each) === groupKey(first)) : summary.overall;
  const unnamed = monitored.alarms - 1 - others.length;
  const also = others.map((series) => `${seriesName(series, summary)} in ${series.alarm}`);
  // Only the levels of one column are sure to share no row.
  const overlap = others.some(({ pairs }) => pairs[0]?.[0] !== first.pairs[0]?.[0]);
  return sentences(
    since &&
      `For ${seriesName(first, summary)}, ${termsFor(analysis).theRate} is ${since} from ${first.alarm} on${before ? `, against ${before} before` : ''}.`,
    since && audited && missedSide(audited),
    at > 0 && 'The trouble may have begun before the alarm.',
    unpromisedText(first, summary),
    also.length > 0 &&
      `The alarm was also raised for ${formatList(also, 4)}${overlap ? '; series overlap, so the same rows may be the cause' : ''}.`,
    unnamed > 0 && `It was raised for ${countOf(unnamed, 'withheld group')} too.`,
  );
}

/** The rate that a series' rows would have shown, as a reader thinks of it. */
function detectableText(coverage: number | null, analysis: Analysis): string {
  return coverage === null ? NO_FIGURE : rateScale(analysis).text({ coverage });
}

/** What the rows of the series that stayed quiet could have shown. */
function silenceText(summary: MonitoredSummary): string | undefined {
  const { analysis, monitoring, monitored } = summary;
  const quiet = monitoring.filter(({ alarm }) => !alarm);
  if (!goesByAlarm(summary) || quiet.length === 0) return undefined;
  const { theRate, flipped, testRow } = termsFor(analysis);
  const start = monitored.alarms > 0 ? 'No alarm elsewhere is not a pass' : 'That is not a pass';
  const [best, ...rest] = ranked(quiet, ({ detectable }) => detectable.throughout);
  if (!best) return `${start}: there are too few ${testRow}s for any change to have raised one.`;
  const { throughout, lately } = best.detectable;
  const recent =
    monitored.periods.length > RECENT_PERIODS && lately !== null
      ? `, or ${detectableText(lately, analysis)} in the last ${RECENT_PERIODS} ${unitOf(analysis)}s`
      : '';
  const worst = rest.at(-1);
  const blind = quiet
    .filter(({ detectable }) => detectable.throughout === null)
    .map((each) => seriesName(each, summary));
  return sentences(
    `${start}: a small change can go unseen. For ${seriesName(best, summary)}, an alarm would be likely (four times in five) only if ${theRate} were as ${flipped ? 'high' : 'low'} as ${detectableText(throughout, analysis)} throughout${recent}.`,
    worst &&
      `For ${seriesName(worst, summary)}, it would take ${detectableText(worst.detectable.throughout, analysis)} throughout.`,
    blind.length > 0 && `No change could have been seen for ${formatList(blind, 3)}, with too few ${testRow}s.`,
  );
}

const rowsText = (rows: number, one: string, many: string): string =>
  isWithheld(rows) ? `Some rows ${many}` : countOf(rows, `row ${one}`, `rows ${many}`);

function completenessText({ analysis, monitored }: MonitoredSummary): string | undefined {
  const { awaited, firstAwaited, completeUpTo, undated } = monitored;
  const { outcome } = termsFor(analysis);
  const outcomes = `${capitalised(outcome)}s`;
  return (
    sentences(
      completeUpTo !== null && `${outcomes} are complete up to ${completeUpTo}.`,
      completeUpTo === null && firstAwaited !== null && `${outcomes} are incomplete from the start.`,
      firstAwaited !== null &&
        `${rowsText(awaited, 'has', 'have')} none, from ${firstAwaited} on; any that arrive will restate their ${unitOf(analysis)}. If those that came first are unlike the rest, an alarm can be false, or missed.`,
      undated !== 0 &&
        `${rowsText(undated, 'has', 'have')} no date in ${formatName(analysis.monitor!.column, 30)}, and ${undated === 1 ? 'is' : 'are'} not monitored.`,
    ) || undefined
  );
}

function whyNoAlarm(summary: MonitoredSummary): string | undefined {
  const { analysis, monitored } = summary;
  if (monitored.periods.length === 0)
    return `Nothing could be monitored, as no ${termsFor(analysis).testRow} has a date.`;
  if (monitored.logLimit !== null) return undefined;
  return `This analysis promises nothing, so no alarm can be raised. ${termsFor(analysis).hasRate === false ? 'With no cut-off, it has no rate to follow' : `Its figures were followed over ${spanText(summary)}`}.`;
}

/** The alarm follows one rate, so a second promise has only the audit of all periods together. */
function secondPromiseText(summary: MonitoredSummary): string | undefined {
  const { ruleIn } = summary.overall;
  if (!ruleIn || !goesByAlarm(summary)) return undefined;
  const fails = [summary.overall, ...summary.groups].some((line) => line.ruleIn && fallsShort(line.ruleIn.verdict));
  return `The alarm does not watch the second promise, on non-events${fails ? `, which falls short over all ${unitOf(summary.analysis)}s together` : ''}.`;
}

/** The weightiest first. */
export function monitoringDetails(summary: MonitoredSummary): string[] {
  return [
    whyNoAlarm(summary),
    alarmText(summary),
    secondPromiseText(summary),
    silenceText(summary),
    completenessText(summary),
  ].filter((line) => line !== undefined);
}

/** Leads what the audit of all periods together found, so that it neither denies an alarm nor passes for one. */
export function oneLookText({ analysis, monitored }: MonitoredSummary, { tone, headline }: Headline): string {
  const unit = unitOf(analysis);
  const caveat =
    tone === 'fail' && monitored.alarms === 0
      ? `is no alarm, and would mislead if repeated every ${unit}`
      : 'can hide a recent change';
  return `In a single look at all ${unit}s together, which ${caveat}, ${headline}.`;
}

export function monitoringTiles(summary: MonitoredSummary): Tiles {
  const { analysis, monitoring, monitored } = summary;
  const { rate, testRow } = termsFor(analysis);
  const scale = rateScale(analysis);
  const latest = monitoring.find(({ pairs }) => pairs.length === 0)?.periods.at(-1);
  const [first] = seriesInOrder(summary);
  return [
    {
      label: 'Alarms',
      value: formatCount(monitored.alarms),
      note: `in ${formatCount(monitored.series)} series`,
      alarming: monitored.alarms > 0,
    },
    !!first?.alarm && {
      label: 'First alarm',
      value: first.alarm,
      note: groupNamer(summary, 64)(first.label),
      alarming: true,
    },
    latest && {
      label: `${capitalised(rate)} in ${latest.period}`,
      value: scale.text(coverageOf(latest)),
      note: latest.ci
        ? `everyone; 95% CI ${scale.rangeText(latest)}`
        : isWithheld(latest.testRows)
          ? 'withheld'
          : 'not measured',
    },
    {
      label: `${capitalised(testRow)}s`,
      value: formatCount(summary.overall.testRows),
      note: `over ${countOf(monitored.periods.length, unitOf(analysis))}${monitored.undated === 0 ? '' : ', or undated'}`,
    },
  ];
}

/** Stands before the audit of all periods together. */
export function oneLookNote({ analysis }: Summary): string {
  const unit = unitOf(analysis);
  return `What follows takes all ${unit}s together, which can hide a recent change. Its verdicts are valid for one look: repeated every ${unit}, they would raise false alarms. Go by the monitoring alarm.`;
}

/** How the alarm works, for a reader of the report. */
export function alarmMethod(summary: MonitoredSummary): string | undefined {
  const { analysis, monitored } = summary;
  if (monitored.logLimit === null) return undefined;
  const { theRate, flipped } = termsFor(analysis);
  const edge = formatExactPercent(rateScale(analysis).edge);
  return `Each series gathers evidence, ${unitOf(analysis)} by ${unitOf(analysis)} of ${formatName(analysis.monitor!.column, 30)}, that ${theRate} is ${flipped ? 'above' : 'below'} ${edge}: the goal, eased by the tolerance. The alarm is raised when that evidence (an e-value) first reaches ${formatCount(Math.exp(monitored.logLimit))}. While rows are independent and no series is truly worse than ${edge}, the chance of any alarm is at most 5%, however long and however often one looks.`;
}

function evidenceText(logEvidence: number | null | undefined): string {
  if (typeof logEvidence !== 'number') return NO_FIGURE;
  if (logEvidence > Math.log(1e6)) return '>1,000,000';
  return formatNumber(Math.exp(logEvidence), 2);
}

export interface SeriesColumn {
  heading: string;
  numeric?: boolean;
  cell(series: Series): string;
}

/** The table of all series, on screen and in the report. */
export function seriesColumns(summary: MonitoredSummary): SeriesColumn[] {
  const { analysis, monitored } = summary;
  const scale = rateScale(analysis);
  const name = groupNamer(summary, 60);
  const numeric = (heading: string, cell: SeriesColumn['cell']): SeriesColumn => ({ heading, numeric: true, cell });
  const columns: (SeriesColumn | false)[] = [
    { heading: 'Series', cell: ({ label }) => name(label) },
    monitored.logLimit !== null && { heading: 'Alarm', cell: ({ alarm }) => alarm ?? 'None' },
    numeric(`${capitalised(termsFor(analysis).testRow)}s`, ({ periods }) => formatCount(pooled(periods).testRows)),
    numeric(`All ${unitOf(analysis)}s`, ({ periods }) => scale.text(coverageOf(pooled(periods)))),
    numeric(`Latest ${unitOf(analysis)}`, ({ periods }) => scale.text(coverageOf(pooled(periods.slice(-1))))),
    monitored.logLimit !== null && numeric('Evidence', ({ periods }) => evidenceText(periods.at(-1)?.logEvidence)),
    monitored.logLimit !== null &&
      numeric('Detectable', ({ detectable }) => detectableText(detectable.throughout, analysis)),
    monitored.logLimit !== null &&
      monitored.periods.length > RECENT_PERIODS &&
      numeric('Detectable lately', ({ detectable }) => detectableText(detectable.lately, analysis)),
  ];
  return columns.filter((column) => column !== false);
}

export function seriesNote({ analysis, monitored, monitoring }: MonitoredSummary): string {
  const { theRate } = termsFor(analysis);
  const hidden = monitoring.some(({ periods }) => periods.some(({ testRows }) => isWithheld(testRows)));
  return sentences(
    `The percentages are ${theRate}.`,
    monitored.logLimit !== null &&
      `The alarm is raised once the evidence reaches ${formatCount(Math.exp(monitored.logLimit))}. “Detectable” was not observed: it is the figure that would raise the alarm four times in five with this many rows, had it held throughout${monitored.periods.length > RECENT_PERIODS ? `, or “lately”, in the last ${RECENT_PERIODS} ${unitOf(analysis)}s` : ''}.`,
    hidden &&
      'Periods with few rows are withheld, with enough others to cover them, and so is the evidence from then on.',
    monitoring.length < monitored.series &&
      `${countOf(monitored.series - monitoring.length, 'series is', 'series are')} withheld.`,
  );
}

/** monitoring.csv: a line for each series and period. */
export const MONITORING_FILE = {
  header: ['series', 'period', 'testRows', 'covered', 'coverage', 'ciLower', 'ciUpper', 'logEvidence', 'alarm'],
  records: ({ summary: { monitoring = [] } }: RunResult): Cell[][] =>
    monitoring.flatMap(({ label, alarm, periods }) =>
      periods.map((each) => {
        const { period, testRows, covered, ci, logEvidence } = each;
        const counts = [testRows, covered].map((count) => (isWithheld(count) ? null : count));
        const raised = Number(alarm !== null && period >= alarm);
        return [
          label,
          period,
          ...counts,
          coverageOf(each).coverage,
          ci?.[0] ?? null,
          ci?.[1] ?? null,
          logEvidence,
          raised,
        ];
      }),
    ),
};
