import { type Chart, guideSeries, type LegendKey, percentAxis, sentences, SWATCHES } from '../../charts/chart';
import type { ForestRows } from '../../charts/forest';
import { dotMarks } from '../../charts/marks';
import { type Frame, rowFrame } from '../../charts/row-frame';
import { wholeName } from '../../charts/text';
import type { ChartTheme } from '../../charts/theme';
import {
  countOf,
  formatCount,
  formatExactPercent,
  formatList,
  formatPercent,
  formatPercentRange,
  formatValue,
  NO_FIGURE,
} from '../../format';
import type { Range } from '../../results/figures';
import type { Kept } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { shownOf } from '../../shortlist';
import { MIN_LEVEL_ROWS } from '../../specs/balances';
import { type AuditRow, mainRows, omissionNote } from '../../wording/audit-rows';
import { SHAPES, VERDICT_ORDER, verdictLook } from '../../wording/verdicts';
import { fewerRows, GAP_LOOKS, mainGaps, referencesOf } from './gaps';
import { aucOf } from './headline';
import { decimalRange, decimalText } from './key-figures';
import { alternativeCutoff, alternativeName, alternativesNote, pointsRange, pointsText, worstLevel } from './lists';
import {
  auditedRate,
  countsText,
  hasCutoff,
  hasPromise,
  hasZones,
  mistakesOf,
  perHundred,
  type PromisedRate,
  RATES,
  shareText,
} from './rates';

const MISTAKES: Record<PromisedRate, string> = {
  sensitivity: 'Events missed',
  specificity: 'Non-events flagged',
  npv: 'All-clears that are wrong',
  ppv: 'Alerts that are false',
};
const MOST_GAPS = 12;
const lineHeight = (tight?: boolean): number => (tight ? 17 : 20);

const mistakesName = ({ analysis }: Summary): string =>
  hasZones(analysis) ? 'Events ruled out' : MISTAKES[auditedRate(analysis)];
const onRight = (...headings: string[]): NonNullable<Frame['columns']> =>
  headings.map((heading) => ({ heading, align: 'right' }));

function mistakeShare(kept: Pick<Kept, 'testRows' | 'covered'> | undefined): number | undefined {
  const share = kept && mistakesOf(kept);
  return share && share[0] / share[1];
}

/** A line across the chart, with its key. */
function guide(name: string, value: number | undefined, theme: ChartTheme): Pick<Frame, 'keys' | 'series'> {
  if (value === undefined) return { keys: [] };
  return {
    keys: [{ name, colour: theme.text, shape: SWATCHES.dashed }],
    series: [guideSeries([{ value, colour: theme.text, dash: 'dashed' }], 'x')],
  };
}

const allowedLine = ({ analysis: { alpha } }: Summary, theme: ChartTheme): Pick<Frame, 'keys' | 'series'> =>
  guide(`Allowed ${formatExactPercent(alpha)}`, alpha, theme);

/** Verdicts turn on the edge of the tolerance, so a chart that gives them draws it. */
function toleratedLines(summary: Summary, theme: ChartTheme): Pick<Frame, 'keys' | 'series'> {
  const { alpha, tolerance } = summary.analysis;
  const allowed = allowedLine(summary, theme);
  if (tolerance === 0) return allowed;
  const [value, colour] = [Math.min(1, alpha + tolerance), theme.muted];
  return {
    keys: [...allowed.keys, { name: `Tolerated ${formatExactPercent(value)}`, colour, shape: SWATCHES.dotted }],
    series: [...allowed.series!, guideSeries([{ value, colour, dash: 'dotted' }], 'x')],
  };
}

const named = ({ label, kind }: AuditRow): Frame['rows'][number] => ({
  name: label,
  group: label,
  strong: kind === 'overall',
});

const listed = (rows: AuditRow[], text: (row: AuditRow) => string): string =>
  formatList(mainRows(rows, 8).map((row) => `${wholeName(row.label)}: ${text(row)}`));

/** Each group's mistakes, counted as a clinician would: missed events, and not sensitivity. */
function mistakesChart(summary: Summary, theme: ChartTheme, { rows, of, paged, tight }: ForestRows): Chart {
  const { analysis, overall } = summary;
  const judged = hasPromise(analysis);
  const { name, heading } = RATES[auditedRate(analysis)];
  const range = ({ ci }: AuditRow): Range | null => ci && [1 - ci[1], 1 - ci[0]];
  const share = (row: AuditRow): string => formatPercent(mistakeShare(row), judged ? [analysis.alpha] : []);
  const counts = (row: AuditRow): string => (mistakesOf(row) ? countsText(mistakesOf(row)!) : NO_FIGURE);
  const look = (row: Pick<AuditRow, 'verdict'>): { word: string; shape: string; colour: string } => {
    const { word, shape, tone } = verdictLook(row.verdict, analysis);
    return judged ? { word, shape, colour: theme.tones[tone] } : { word, shape: SHAPES.circle, colour: theme.accent };
  };
  const ends = (paged ? of : rows).flatMap((row) => range(row) ?? []);
  const guides = judged
    ? toleratedLines(summary, theme)
    : guide('Everyone', of.length > 1 ? mistakeShare(overall) : undefined, theme);
  const verdictKeys = VERDICT_ORDER.filter((verdict) => judged && rows.some((row) => row.ci && row.verdict === verdict))
    .map((verdict) => look({ verdict }))
    .map(({ word, shape, colour }): LegendKey => ({ name: word, shape, colour }));
  return {
    title: `${mistakesName(summary)}${of.length > 1 ? ', by group' : ''}`,
    description: `${mistakesName(summary)}. ${listed(rows, counts)}.`,
    note: sentences(
      `Further left is better: the share is 100% less the ${name}. Lines are 95% confidence intervals.`,
      !paged && omissionNote(rows, of, summary),
    ),
    ...rowFrame(
      {
        rows: rows.map((row) => ({
          ...named(row),
          tip: `${heading}: ${counts(row)}, ${share(row)} (95% CI ${formatPercentRange(range(row))})`,
          cells: [
            { text: share(row) },
            { text: counts(row) },
            { text: perHundred(row.risk?.flagRate?.value) },
            ...(judged ? [{ text: look(row).word, colour: look(row).colour }] : []),
          ],
        })),
        among: of.map(({ label }) => label),
        rowHeight: lineHeight(tight),
        axis: percentAxis(mistakesName(summary), [0, ...ends, judged ? analysis.alpha + analysis.tolerance : 0.01]),
        keys: [...guides.keys, ...verdictKeys],
        series: guides.series,
        columns: [
          ...onRight('Share', heading, 'Alerts/100'),
          ...(judged ? [{ heading: 'Verdict', align: 'left' } as const] : []),
        ],
        marks: (index, x, y) =>
          dotMarks({ ...look(rows[index]), value: mistakeShare(rows[index]), range: range(rows[index]) }, x, y, theme),
      },
      theme,
    ),
  };
}

function rankingChart(summary: Summary, theme: ChartTheme, { rows, of, paged, tight }: ForestRows): Chart {
  const text = (row: AuditRow): string => decimalText(aucOf(row));
  const range = ({ risk }: AuditRow): string => (risk?.auc && decimalRange(risk.auc)) ?? NO_FIGURE;
  const least = Math.min(0.5, ...(paged ? of : rows).map((row) => row.risk?.auc?.ci?.[0] ?? aucOf(row) ?? 1));
  return {
    title: `How well the model ranks people${of.length > 1 ? ', by group' : ''}`,
    description: `AUC. ${listed(rows, text)}.`,
    note: sentences(
      'AUC is the chance of ranking an event ahead of a non-event. Lines are 95% confidence intervals.',
      !paged && omissionNote(rows, of, summary),
    ),
    ...rowFrame(
      {
        rows: rows.map((row) => ({
          ...named(row),
          tip: `AUC ${text(row)} (95% CI ${range(row)})`,
          cells: [{ text: text(row) }, { text: range(row) }, { text: formatCount(row.risk?.events) }],
        })),
        among: of.map(({ label }) => label),
        rowHeight: lineHeight(tight),
        axis: { name: 'AUC', min: Math.max(0, Math.ceil(10 * least - 1) / 10), max: 1, interval: 0.1 },
        ...guide('Chance', 0.5, theme),
        columns: onRight('AUC', '95% CI', 'Events'),
        marks: (index, x, y) =>
          dotMarks(
            { value: aucOf(rows[index]), range: rows[index].risk?.auc?.ci, shape: SHAPES.circle, colour: theme.accent },
            x,
            y,
            theme,
          ),
      },
      theme,
    ),
  };
}

export function forest(summary: Summary, theme: ChartTheme, rows: ForestRows): Chart {
  return hasCutoff(summary.analysis) ? mistakesChart(summary, theme, rows) : rankingChart(summary, theme, rows);
}

/** What each way of setting a cut-off does to the worst group, and what it costs in alerts. */
export function alternativesChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { analysis, alternatives = [] } = summary;
  if (alternatives.length < 2) return undefined;
  const lines = alternatives.map((each) => ({
    name: alternativeName(each, analysis),
    strong: each.balance === analysis.balance,
    cutoff: alternativeCutoff(each, summary),
    everyone: mistakeShare(each.overall),
    worst: worstLevel(each),
    worstLarge: worstLevel(each, MIN_LEVEL_ROWS),
    alerts: perHundred(each.flagged / each.rows),
  }));
  const dots: LegendKey[] = [
    { name: 'Everyone', shape: SHAPES.circle, colour: theme.accent },
    { name: 'Worst single group', shape: SHAPES.diamond, colour: theme.text, hollow: true },
    {
      name: `Worst with ${MIN_LEVEL_ROWS}+ ${RATES[auditedRate(analysis)].row}s`,
      shape: SHAPES.bar,
      colour: theme.muted,
    },
  ];
  // A group of a few rows can be the worst under every cut-off, and mask what each does to the large ones.
  const isMasked = lines.some(({ worst, worstLarge }) => worstLarge && worstLarge !== worst);
  const allowed = allowedLine(summary, theme);
  const worstText = (worst: Kept | undefined): string => (worst ? shareText(mistakesOf(worst)!) : NO_FIGURE);
  return {
    title: 'What each cut-off costs',
    description: `${mistakesName(summary)}. ${lines.map(({ name, everyone, worst, alerts }) => `${name}: ${formatPercent(everyone)}, ${worstText(worst)} in the worst group, at ${alerts} alerts per 100.`).join(' ')}`,
    note: sentences('The chosen one is in bold.', alternativesNote(summary)),
    ...rowFrame(
      {
        rows: lines.map(({ name, strong, cutoff, everyone, worst, alerts }) => ({
          name,
          strong,
          tip: `${cutoff}\nEveryone ${formatPercent(everyone)}${worst ? `\n${wholeName(worst.label)} ${worstText(worst)}` : ''}`,
          cells: [formatPercent(everyone), worstText(worst), alerts].map((text) => ({ text })),
        })),
        axis: percentAxis(mistakesName(summary), [
          0,
          analysis.alpha,
          ...lines.flatMap(({ everyone, worst }) => [everyone, mistakeShare(worst)]),
        ]),
        keys: [...allowed.keys, ...dots.slice(0, isMasked ? 3 : 2)],
        series: allowed.series,
        columns: onRight('Everyone', 'Worst group', 'Alerts/100'),
        marks: (index, x, y) => [
          ...dotMarks({ ...dots[0], value: lines[index].everyone }, x, y, theme),
          ...dotMarks({ ...dots[1], value: mistakeShare(lines[index].worst) }, x, y, theme),
          ...(isMasked ? dotMarks({ ...dots[2], value: mistakeShare(lines[index].worstLarge) }, x, y, theme) : []),
        ],
      },
      theme,
    ),
  };
}

export function gapsChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { gaps = [] } = summary;
  if (gaps.length === 0) return undefined;
  const shown = mainGaps(gaps, MOST_GAPS);
  const reach = Math.min(1, Math.ceil(10 * Math.max(0.01, ...shown.flatMap(({ ci }) => ci.map(Math.abs)))) / 10);
  const looks = shown.map(({ verdict }) => ({ ...GAP_LOOKS[verdict], colour: theme.tones[GAP_LOOKS[verdict].tone] }));
  return {
    title: 'The largest gaps between groups',
    description: `${formatList(
      shown.map(
        ({ label, metric, difference }) =>
          `${wholeName(label)}: ${RATES[metric].name} ${pointsText(difference)} points`,
      ),
      8,
    )}.`,
    note: sentences(
      `Each group is set against its column’s reference: ${referencesOf(shown)}. Those that chance doesn’t explain come first. Lines are 95% confidence intervals.`,
      shown.length < gaps.length && `${shownOf(shown.length, gaps.length, 'gap')}; gaps.csv has them all.`,
    ),
    ...rowFrame(
      {
        rows: shown.map((gap, index) => ({
          name: gap.label,
          group: gap.label,
          tip: `${RATES[gap.metric].name} ${pointsText(gap.difference)} points (95% CI ${pointsRange(gap)})`,
          cells: [
            { text: RATES[gap.metric].name },
            { text: countOf(fewerRows(gap, summary), 'row') },
            { text: pointsText(gap.difference) },
            { text: looks[index].word, colour: looks[index].colour },
          ],
        })),
        among: [...new Set(gaps.map(({ label }) => label))],
        axis: {
          name: 'Gap, in percentage points',
          min: -reach,
          max: reach,
          interval: reach / 2,
          format: (value) => formatValue(100 * value),
        },
        ...guide('No gap', 0, theme),
        columns: [
          { heading: 'In', align: 'left' },
          ...onRight('Smaller side', 'Gap'),
          { heading: 'Verdict', align: 'left' },
        ],
        marks: (index, x, y) =>
          dotMarks({ ...looks[index], value: shown[index].difference, range: shown[index].ci }, x, y, theme),
      },
      theme,
    ),
  };
}
