import type { SeriesOption } from 'echarts';
import { countOf, formatCount, formatList } from '../format';
import type { PeriodFigures, Series } from '../results/monitoring';
import { isWithheld } from '../results/withheld';
import { coverageOf, type MonitoredSummary, seriesName } from '../wording/monitoring';
import { capitalised, rateScale, termsFor } from '../wording/terms';
import { SHAPES } from '../wording/verdicts';
import { baseOption, type Chart, type LegendKey, percentAxis, PLOT_GRID, sentences, valueAxis } from './chart';
import { goalLines } from './goal';
import type { ChartTheme } from './theme';

export const CONTROL_CHART_HEIGHT = 200;

/** More labels than this don't fit under the narrowest chart. */
const MOST_LABELS = 12;

/** One series' rate in each period, with its interval, against the goal. The periods from its alarm on are marked. */
export function controlChart(series: Series, summary: MonitoredSummary, theme: ChartTheme): Chart | undefined {
  const { analysis, monitored } = summary;
  const { periods, alarm } = series;
  const scale = rateScale(analysis);
  const { rate, rateAxis } = termsFor(analysis);
  const unit = analysis.monitor!.period;
  const points = periods.flatMap((each, t) => {
    const value = scale.value(coverageOf(each));
    return value === null
      ? []
      : { ...each, t, value, range: scale.range(each)!, raised: alarm !== null && each.period >= alarm };
  });
  if (points.length === 0) return undefined;
  const canAlarm = monitored.logLimit !== null;
  const goal = canAlarm ? goalLines(analysis, theme, 'y', true) : { values: [], keys: [], series: [] };
  // A period has no verdict, so one before the alarm takes no verdict's colour.
  const look = (raised: boolean): Omit<LegendKey, 'name'> =>
    raised ? { shape: SHAPES.cross, colour: theme.tones.fail } : { shape: SHAPES.circle, colour: theme.muted };
  const text = (each: PeriodFigures): string => `${each.period}: ${scale.text(coverageOf(each))}`;
  const size = periods.length > 40 ? 5 : 9;
  const marks: SeriesOption[] = [
    {
      type: 'custom',
      silent: true,
      data: points.map(({ t, value }) => [t, value]),
      renderItem: ({ dataIndex }, api) => {
        const { t, range, raised } = points[dataIndex];
        const [[x1, y1], [x2, y2]] = range.map((end) => api.coord([t, end]));
        return { type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke: look(raised).colour, lineWidth: 1.4 } };
      },
    },
    {
      type: 'scatter',
      z: 4,
      symbolSize: size,
      data: points.map((point) => ({
        value: [point.t, point.value],
        symbol: `path://${look(point.raised).shape}`,
        itemStyle: { color: look(point.raised).colour, opacity: 1 },
        tip: `${text(point)} (${scale.rangeText(point)}) of ${countOf(point.testRows, 'row')}`,
      })),
    },
  ];
  const keys = [
    { name: 'With its 95% interval', ...look(false) },
    ...(alarm ? [{ name: 'From the alarm on', ...look(true) }] : []),
    ...goal.keys,
  ];
  const hidden = periods.filter(({ testRows }) => isWithheld(testRows)).length;
  const state = alarm ? `alarm in ${alarm}` : 'no alarm';
  return {
    title: `${capitalised(rate)} by ${unit}, for ${seriesName(series, summary)}${canAlarm ? `: ${state}` : ''}`,
    description: `${capitalised(rate)}, the latest ${unit} first. ${formatList(points.toReversed().map(text), 12)}.`,
    note:
      sentences(hidden > 0 && `${formatCount(hidden)} of ${countOf(periods.length, unit)} are withheld.`) || undefined,
    height: CONTROL_CHART_HEIGHT,
    option: {
      ...baseOption(theme, keys, [...goal.series, ...marks]),
      grid: { ...PLOT_GRID, left: 58, bottom: 24 },
      xAxis: {
        type: 'category',
        data: monitored.periods,
        axisTick: { show: false },
        axisLine: { lineStyle: { color: theme.grid } },
        axisLabel: {
          color: theme.muted,
          fontSize: 10,
          interval: Math.ceil(periods.length / MOST_LABELS) - 1,
          hideOverlap: true,
        },
      },
      yAxis: {
        ...valueAxis(theme, percentAxis(rateAxis, [...points.flatMap(({ range }) => range), ...goal.values])),
        nameGap: 42,
      },
    },
  };
}
