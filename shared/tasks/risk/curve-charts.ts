import type { SeriesOption } from 'echarts';
import type { Analysis } from '../../analysis/schema';
import { type Axis, type Chart, type LegendKey, literal, sentences, SWATCHES } from '../../charts/chart';
import { type Panel, panelFrame } from '../../charts/panels';
import type { ChartTheme } from '../../charts/theme';
import { formatList, formatName, formatNumber, formatPercent, formatValue } from '../../format';
import type { RunResult } from '../../results/plots';
import { GAP_METRICS, type RiskBin, type RiskCurve, type RiskFigures, type RiskPlot } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { groupShortener } from '../../short-names';
import { inTurn, ranked, shortlist, shownOf } from '../../shortlist';
import { EVERYONE } from '../../wording/audit-rows';
import { capitalised } from '../../wording/terms';
import { SHAPES } from '../../wording/verdicts';
import { countsAt, netBenefit, rateOf } from './files';
import { shownGaps } from './gaps';
import { decimalText } from './key-figures';
import { isReversed, outputName, outputText } from './names';
import { type Counts, countsText, hasCutoff, isKnown, isProbability, RATES } from './rates';

type Point = [x: number, y: number | null];

/** Each group has its own colour, dash and shape, so that none needs colour to be told apart. */
const DASHES = [[], [6, 3], [2, 2], [8, 3, 2, 3], [12, 3]];
const MARKS = [SHAPES.circle, SHAPES.square, SHAPES.diamond, SHAPES.triangle, SHAPES.cross];
/** Few people would act only at a higher risk, and net benefit swings wildly there. */
const HIGHEST_RISK = 0.8;

interface Drawn extends LegendKey {
  curve: RiskCurve;
  figures?: RiskFigures;
  dash: number[];
}

/** The levels of one group column, or everyone. */
interface Family {
  /** Such as `, by sex`. */
  by: string;
  drawn: Drawn[];
  note?: string;
}

function figuresOf({ pairs, label }: RiskCurve, { overall, groups }: Summary): RiskFigures | undefined {
  return (pairs.length === 0 ? overall : groups.find((group) => group.kind === 'level' && group.label === label))?.risk;
}

function familyOf(by: string, curves: RiskCurve[], summary: Summary, theme: ChartTheme): Family {
  const weakest = ranked(curves, (curve) => -(figuresOf(curve, summary)?.auc?.ci?.[1] ?? NaN));
  const largest = ranked(curves, ({ events, nonEvents }) => events + nonEvents);
  const kept = shortlist(curves, MARKS.length, inTurn(largest, weakest));
  const shorten = groupShortener(curves, 30);
  const drawn = kept.map((curve, index) => ({
    curve,
    figures: figuresOf(curve, summary),
    name: curve.pairs.length === 0 ? EVERYONE : literal(shorten(curve.label)),
    colour: theme.series[index],
    shape: MARKS[index],
    dash: DASHES[index],
  }));
  const note = `${shownOf(kept.length, curves.length, 'group')}, the largest and those ranked worst; cutoffs.csv has them all.`;
  return { by, drawn, note: kept.length < curves.length ? note : undefined };
}

function familiesOf(summary: Summary, { groups }: RiskPlot, theme: ChartTheme): Family[] {
  const columns = [...new Set(groups.flatMap(({ pairs }) => pairs.map(([column]) => column)))];
  if (columns.length === 0) return groups.length > 0 ? [familyOf('', groups, summary, theme)] : [];
  return columns.map((column) =>
    familyOf(
      `, by ${formatName(column, 40)}`,
      groups.filter(({ pairs }) => pairs[0]?.[0] === column),
      summary,
      theme,
    ),
  );
}

function line(data: Point[], { colour, dash }: Pick<Drawn, 'colour' | 'dash'>, width: number = 1.5): SeriesOption {
  return {
    type: 'line',
    silent: true,
    showSymbol: false,
    data,
    lineStyle: { color: colour, width, type: dash.length > 0 ? dash : 'solid' },
  };
}

function dots(data: { value: Point; tip: string }[], { colour, shape }: Drawn, size: number): SeriesOption {
  return {
    type: 'scatter',
    z: 5,
    symbol: `path://${shape}`,
    symbolSize: size,
    itemStyle: { color: colour, opacity: 1 },
    data,
  };
}

const faint = (data: Point[], theme: ChartTheme): SeriesOption => line(data, { colour: theme.muted, dash: [2, 3] }, 1);
const diagonal = (theme: ChartTheme): SeriesOption =>
  faint(
    [
      [0, 0],
      [1, 1],
    ],
    theme,
  );

/** From none up to a round share that holds `most`. */
function shareAxis(name: string, most: number = 1): Axis {
  const max = [0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8].find((end) => most <= end) ?? 1;
  return { name, percent: true, min: 0, max, interval: max / 2 };
}

const THINNED = 'To protect small groups, lines join only a few cut-offs, and are rough between them.';

/** `minCell` thins the curves, which must still pass through the one cut-off whose counts are published. */
function throughCutoff(plot: RiskPlot, summary: Summary): RiskPlot {
  const { analysis, cutoffRules: [rule] = [] } = summary;
  const value = rule?.cutoffs.find(({ pairs }) => pairs.length === 0)?.value;
  const counts = plot.groups.map((curve) => figuresOf(curve, summary));
  if (!isKnown(value) || plot.cutoffs.includes(value) || !counts.every((risk) => isKnown(risk?.tp) && isKnown(risk.fp)))
    return plot;
  const at = plot.cutoffs.filter((cutoff) => (isReversed(analysis) ? cutoff > value : cutoff < value)).length;
  const share = value / wholeOf(analysis);
  return {
    cutoffs: plot.cutoffs.toSpliced(at, 0, value),
    risks: plot.risks?.toSpliced(at, 0, isReversed(analysis) ? 1 - share : share),
    groups: plot.groups.map((curve, i) => ({
      ...curve,
      tp: curve.tp.toSpliced(at, 0, counts[i]!.tp!),
      fp: curve.fp.toSpliced(at, 0, counts[i]!.fp!),
    })),
  };
}

/** The value of a probability that stands for a certainty. */
const wholeOf = ({ model }: Analysis): number => (model.kind === 'supplied' && model.percentages ? 100 : 1);

function rocPanel(drawn: Drawn[], theme: ChartTheme): Panel {
  const series = drawn
    .filter(({ curve }) => curve.events > 0 && curve.nonEvents > 0)
    .flatMap((group) => {
      const { curve, figures, name } = group;
      const points = curve.tp.map((tp, at): Point => [curve.fp[at] / curve.nonEvents, tp / curve.events]);
      const [caught, spared] = [figures?.sensitivity?.value, figures?.specificity?.value];
      const marked =
        isKnown(caught) && isKnown(spared)
          ? [
              {
                value: [1 - spared, caught] as Point,
                tip: `${name}\nSensitivity ${formatPercent(caught)}\nSpecificity ${formatPercent(spared)}`,
              },
            ]
          : [];
      return [line([[1, 1], ...points, [0, 0]], group), dots(marked, group, 10)];
    });
  return {
    x: shareAxis('Non-events flagged'),
    y: shareAxis('Events caught (ROC)'),
    series: [diagonal(theme), ...series],
  };
}

/** The share with the event in each bin. Bins of risks should lie on the diagonal. */
function binsPanel(
  drawn: Drawn[],
  binsOf: (curve: RiskCurve) => RiskBin[],
  name: string,
  isRisk: boolean,
  theme: ChartTheme,
): Panel {
  const series = drawn.flatMap((group) => {
    const bins = binsOf(group.curve);
    const points = bins.map(({ mean, events, rows }) => ({
      value: [mean, events / rows] as Point,
      tip: `${group.name}\n${name} ${isRisk ? formatPercent(mean) : formatNumber(mean)}\n${countsText([events, rows])} had the event`,
    }));
    const whiskers = bins.flatMap(({ mean, ci }): Point[] => [
      [mean, ci[0]],
      [mean, ci[1]],
      [mean, null],
    ]);
    return [
      line(whiskers, { colour: `${group.colour}66`, dash: [] }, 1),
      line(
        points.map(({ value }) => value),
        group,
        1,
      ),
      dots(points, group, 6),
    ];
  });
  const most = Math.max(
    ...drawn.flatMap(({ curve }) => binsOf(curve).flatMap(({ mean, ci }) => [isRisk ? mean : 0, ci[1]])),
  );
  return {
    x: isRisk ? shareAxis(name, most) : { name },
    y: shareAxis('Had the event', most),
    series: isRisk ? [diagonal(theme), ...series] : series,
  };
}

function decisionPanel(drawn: Drawn[], risks: number[], theme: ChartTheme): Panel {
  const most = Math.max(...drawn.map(({ curve: { events, nonEvents } }) => events / (events + nonEvents)));
  const y = { ...shareAxis('Net benefit per 100', most), format: (value: number): string => formatValue(100 * value) };
  const x = shareAxis('Risk worth acting on', Math.min(HIGHEST_RISK, 5 * most));
  const series = drawn.flatMap((group) => {
    const { events, nonEvents } = group.curve;
    const benefit = (counts: (at: number) => Counts): Point[] =>
      risks.flatMap((risk, at): Point[] => (risk <= x.max! ? [[risk, netBenefit(counts(at), risk)]] : []));
    return [
      line(
        benefit(() => ({ tp: events, fp: nonEvents, fn: 0, tn: 0 })),
        group,
        0.5,
      ),
      line(
        benefit((at) => countsAt(group.curve, at)),
        group,
      ),
    ];
  });
  return {
    x,
    y: { ...y, min: -y.max! / 4, interval: y.max! / 4 },
    series: [
      faint(
        [
          [0, 0],
          [1, 0],
        ],
        theme,
      ),
      ...series,
    ],
  };
}

function qualityChart({ by, drawn, note }: Family, { risks }: RiskPlot, analysis: Analysis, theme: ChartTheme): Chart {
  const mended = drawn.some(({ curve }) => curve.recalibratedBins);
  const panels = [
    rocPanel(drawn, theme),
    binsPanel(
      drawn,
      ({ bins }) => bins,
      risks ? 'Predicted risk' : literal(outputName(analysis)),
      Boolean(risks),
      theme,
    ),
    risks && decisionPanel(drawn, risks, theme),
    mended && binsPanel(drawn, ({ recalibratedBins = [] }) => recalibratedBins, 'Recalibrated risk', true, theme),
  ].filter((panel) => !!panel);
  return {
    title: `${risks ? 'Ranking, calibration and net benefit' : 'Ranking, and events by score'}${by}`,
    description: `ROC curves. ${formatList(drawn.map(({ name, figures }) => `${name}: AUC ${decimalText(figures?.auc?.value)}`))}.`,
    note: sentences(
      `A ROC curve nearer the top left ranks people better${hasCutoff(analysis) ? '; its mark is the cut-off' : ''}.`,
      risks || mended
        ? 'True risks lie on the diagonal; upright lines are 95% confidence intervals.'
        : 'Upright lines are 95% confidence intervals.',
      risks &&
        'The model is worth using where its net benefit is above that of acting on everyone (the thin line) and on nobody.',
      note,
    ),
    ...panelFrame(panels, drawn, theme),
  };
}

function cutoffChart(
  { by, drawn, note }: Family,
  { cutoffs }: RiskPlot,
  { analysis, cutoffRules = [] }: Summary,
  theme: ChartTheme,
): Chart {
  const inForce = cutoffRules.flatMap((rule) =>
    rule.cutoffs.flatMap(({ pairs, value }) => (pairs.length === 0 && isKnown(value) ? [value] : [])),
  );
  const whole = wholeOf(analysis);
  const x: Axis = {
    ...(isProbability(analysis) && { min: 0, max: whole, interval: whole / 2 }),
    name: literal(`Cut-off (${outputName(analysis)})`),
    format: (value) => outputText(value, analysis),
  };
  const panels = GAP_METRICS.map((metric) => ({
    x,
    y: shareAxis(capitalised(RATES[metric].name)),
    series: [
      ...inForce.map((value) =>
        line(
          [
            [value, 0],
            [value, 1],
          ],
          { colour: theme.text, dash: [5, 3] },
          1,
        ),
      ),
      ...drawn.flatMap((group, index) => {
        const points = cutoffs.map((cutoff, at): Point => [cutoff, rateOf(countsAt(group.curve, at), metric)]);
        // One mark on each line ties it to the legend.
        const value = points[Math.floor((points.length * (index + 1)) / (drawn.length + 1))];
        return [line(points, group), dots([{ value, tip: group.name }], group, 7)];
      }),
    ],
  }));
  const keys = inForce.length > 0 ? [{ name: 'Cut-off', colour: theme.text, shape: SWATCHES.dashed }] : [];
  return {
    title: `What every cut-off would do${by}`,
    description: `Sensitivity, specificity, PPV, NPV and the alert rate against the cut-off, for ${formatList(drawn.map(({ name }) => name))}.`,
    note: sentences(
      `A row is flagged at or ${isReversed(analysis) ? 'below' : 'above'} the cut-off. One that is picked from these curves has no guarantee.`,
      note ?? 'cutoffs.csv has the figures of every single group.',
    ),
    ...panelFrame(panels, [...drawn, ...keys], theme),
  };
}

/** How good the model is, for each group column. Then what each cut-off would do, in the column with the leading gap. */
export function curveCharts({ summary, plots: { risk } }: RunResult, theme: ChartTheme): Chart[] {
  if (!risk) return [];
  const isThinned = summary.withheld !== undefined;
  const plot = isThinned ? throughCutoff(risk, summary) : risk;
  const families = familiesOf(summary, plot, theme);
  const column = shownGaps(summary).at(0)?.pairs[0][0];
  const telling = families.find(({ drawn }) => drawn[0].curve.pairs[0]?.[0] === column) ?? families.at(0);
  return [
    ...families.map((family) => qualityChart(family, plot, summary.analysis, theme)),
    ...(telling && plot.cutoffs.length > 1 ? [cutoffChart(telling, plot, summary, theme)] : []),
  ].map((chart) => ({ ...chart, note: sentences(chart.note, isThinned && THINNED) }));
}
