import type { SeriesOption } from 'echarts';
import {
  baseOption,
  type Chart,
  literal,
  PLOT_GRID,
  sentences,
  spanAxis,
  SWATCHES,
  valueAxis,
} from '../../charts/chart';
import type { ChartTheme } from '../../charts/theme';
import { countOf, formatNumber } from '../../format';
import type { RunResult } from '../../results/plots';
import { ranked, shownOf } from '../../shortlist';
import { groupNamer } from '../../wording/terms';
import { SHAPES } from '../../wording/verdicts';

/** The mean of fewer rows is mostly noise. */
const LEAST_ROWS = 5;
const MOST_LEVELS = 3;

/** Observed against predicted, for everyone and the levels that lie furthest from the diagonal. */
export function agreementChart({ summary, plots }: RunResult, theme: ChartTheme): Chart | undefined {
  const drawable = (plots.agreement ?? [])
    .map((line) => ({ ...line, bins: line.bins.filter(({ rows }) => rows >= LEAST_ROWS) }))
    .filter(({ bins }) => bins.length > 0);
  const levels = drawable.filter(({ pairs }) => pairs.length > 0);
  const figures = new Map(summary.groups.map((group) => [group.label, group]));
  const furthest = ranked(levels, ({ label }) => {
    const ci = figures.get(label)?.biasCi;
    return ci && Math.max(ci[0], -ci[1]);
  }).slice(0, MOST_LEVELS);
  const lines = [...drawable.filter(({ pairs }) => pairs.length === 0), ...furthest];
  if (lines.length === 0) return undefined;

  const shorten = groupNamer(summary, 22);
  const colours = [theme.text, theme.tones.fail, theme.accent, theme.tones.caution];
  const shapes = [SHAPES.circle, SHAPES.triangle, SHAPES.square, SHAPES.diamond];
  const keys = lines.map(({ label }, i) => ({ name: literal(shorten(label)), shape: shapes[i], colour: colours[i] }));
  const values = lines.flatMap(({ bins }) => bins.flatMap(({ predicted, observed }) => [predicted, observed]));
  const axis = spanAxis('Mean prediction', values);
  const series = lines.map(({ label, bins }, i): SeriesOption => ({
    type: 'line',
    symbol: `path://${shapes[i]}`,
    symbolSize: 8,
    showAllSymbol: true,
    itemStyle: { color: colours[i] },
    lineStyle: { width: 1.2 },
    data: bins.map(({ predicted, observed, rows }) => ({
      value: [predicted, observed],
      tip: `${shorten(label)}, ${countOf(rows, 'row')}\nPredicted ${formatNumber(predicted)}, observed ${formatNumber(observed)}`,
    })),
  }));
  const diagonal: SeriesOption = {
    type: 'line',
    silent: true,
    symbol: 'none',
    lineStyle: { color: theme.muted, width: 1, type: 'dashed' },
    data: [axis.min!, axis.max!].map((end) => [end, end]),
  };
  const [{ bins, label }] = lines;
  const ends = [bins[0], bins.at(-1)!].map(
    ({ predicted, observed }) => `${formatNumber(observed)} where ${formatNumber(predicted)} is predicted`,
  );
  return {
    title: 'Observed against predicted',
    height: 300,
    description: `${shorten(label)}: the mean outcome runs from ${ends.join(' to ')}.`,
    note: sentences(
      `Each mark is the mean of ${LEAST_ROWS} or more test rows with similar predictions. Below the diagonal the model predicts too high, and above it too low.`,
      furthest.length < levels.length &&
        `${shownOf(furthest.length, levels.length, 'group')}, those with the clearest bias.`,
    ),
    option: {
      ...baseOption(
        theme,
        [...keys, { name: 'No bias', shape: SWATCHES.dashedAcross, colour: theme.muted }],
        [diagonal, ...series],
      ),
      grid: PLOT_GRID,
      xAxis: valueAxis(theme, axis),
      yAxis: valueAxis(theme, { ...axis, name: 'Mean outcome' }),
    },
  };
}
