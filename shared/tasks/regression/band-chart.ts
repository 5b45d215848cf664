import type { SeriesOption } from 'echarts';
import type { Analysis } from '../../analysis/schema';
import { countOf, formatCount, formatName, formatNumber, formatPercent, formatValue, textWidth } from '../../format';
import type { BandPlot } from '../../results/plots';
import { nameShortener } from '../../short-names';
import { SHAPES } from '../../wording/verdicts';
import {
  AS_ONE_PATH,
  baseOption,
  type Chart,
  type LegendKey,
  literal,
  PLOT_GRID,
  sentences,
  SWATCHES,
  valueAxis,
} from '../../charts/chart';
import type { Mark } from '../../charts/row-frame';
import { binsText, omittedLevelsNote } from '../../charts/slices';
import { pixels, wholeName } from '../../charts/text';
import type { ChartTheme } from '../../charts/theme';

type Bin = Required<BandPlot['bins'][number]>;

function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** The letters that fit across the plot, and in a name that has to be set on a slant. */
const LETTERS_ACROSS = 80;
const SLANTED_LETTERS = 28;
const SLANT_DEGREES = 60;

/** The axis, and the height that its labels need beyond one line. */
function horizontalAxis(
  { axis }: BandPlot,
  bins: Bin[],
  name: string,
  theme: ChartTheme,
): { xAxis: object; depth: number } {
  if (axis !== 'category')
    return { xAxis: valueAxis(theme, { name, format: axis === 'date' ? isoDay : undefined }), depth: 0 };
  const slanted = bins.some(({ label }) => textWidth(label) > LETTERS_ACROSS / (bins.length + 1));
  const shorten = nameShortener(
    bins.map(({ label }) => label),
    SLANTED_LETTERS,
  );
  const labels = new Map(bins.map(({ x, label }) => [x, shorten(label)]));
  const places = [...labels.keys()];
  const depth = slanted
    ? Math.ceil(Math.sin((SLANT_DEGREES * Math.PI) / 180) * Math.max(...[...labels.values()].map(pixels)))
    : 0;
  const xAxis = valueAxis(theme, {
    name,
    min: Math.min(...places) - 1,
    max: Math.max(...places) + 1,
    interval: 1,
    format: (x) => literal(labels.get(x) ?? ''),
    slant: slanted ? SLANT_DEGREES : 0,
  });
  return { xAxis, depth };
}

/** One ribbon along a number or a date; a block for each level of a category. */
function ribbon({ axis }: BandPlot, bins: Bin[], theme: ChartTheme): SeriesOption {
  const style = { fill: theme.accentSoft, opacity: 0.75 };
  return {
    type: 'custom',
    silent: true,
    z: 1,
    encode: { x: 0, y: [1, 2] },
    data: bins.map(({ x, lower, upper }) => [x, lower, upper]),
    renderItem: ({ dataIndex }, api): Mark | undefined => {
      const bin = bins[dataIndex];
      if (axis !== 'category' && bins.length > 1) {
        if (dataIndex > 0) return undefined;
        const outline = [
          ...bins.map(({ x, upper }) => [x, upper]),
          ...bins.map(({ x, lower }) => [x, lower]).reverse(),
        ];
        return { type: 'polygon', shape: { points: outline.map((point) => api.coord(point)) }, style };
      }
      const [[x, top], [, bottom]] = [api.coord([bin.x, bin.upper]), api.coord([bin.x, bin.lower])];
      const width = Math.min(60, (0.5 * api.getWidth()) / bins.length);
      return { type: 'rect', shape: { x: x - width / 2, y: top, width, height: bottom - top }, style };
    },
  };
}

function pointSeries({ points, axis }: BandPlot, covered: boolean, theme: ChartTheme): SeriesOption {
  // Rows of one level would hide each other; the golden ratio spreads them evenly, and the same way every time.
  const spread = (row: number): number => (axis === 'category' ? 0.4 * (((row * 0.618034) % 1) - 0.5) : 0);
  return {
    type: 'scatter',
    ...(covered && AS_ONE_PATH),
    z: covered ? 2 : 4,
    symbol: covered ? 'circle' : `path://${SHAPES.cross}`,
    symbolSize: covered ? 3.5 : 7,
    itemStyle: covered ? { color: theme.muted, opacity: 0.45 } : { color: theme.tones.fail, opacity: 0.9 },
    data: points
      .filter((point) => point.covered === covered)
      .map(({ row, x, y, lower, upper }) => ({
        value: [x + spread(row), y],
        row,
        tip: `Row ${formatCount(row)}: ${formatValue(y)}\n${covered ? 'Inside' : 'Outside'} ${formatNumber(lower, 4)} to ${formatNumber(upper, 4)}`,
      })),
  };
}

function meanSeries({ axis }: BandPlot, bins: Bin[], theme: ChartTheme): SeriesOption[] {
  const data = (key: 'prediction' | 'observed'): object[] =>
    bins.map((bin) => ({
      value: [bin.x, bin[key]],
      tip: `${wholeName(bin.label)}\nMean interval ${formatNumber(bin.lower)} to ${formatNumber(bin.upper)}\nCoverage ${formatPercent(bin.coverage)} of ${countOf(bin.testRows, 'row')}`,
    }));
  const predicted = { z: 5, data: data('prediction'), itemStyle: { color: theme.accent, opacity: 1 } };
  return [
    axis === 'category' || bins.length === 1
      ? { type: 'scatter', symbol: 'rect', symbolSize: [Math.min(28, 400 / bins.length), 2.5], ...predicted }
      : { type: 'line', showSymbol: false, silent: true, lineStyle: { width: 2 }, ...predicted },
    {
      type: 'scatter',
      z: 6,
      symbol: 'diamond',
      symbolSize: 8,
      itemStyle: { color: theme.text, opacity: 1 },
      data: data('observed'),
    },
  ];
}

/** The intervals along a column, with the outcomes that they missed. */
export function bandChart(
  { band, analysis }: { band: BandPlot; analysis: Analysis },
  theme: ChartTheme,
): Chart | undefined {
  const bins = band.bins.filter((bin): bin is Bin => Number.isFinite(bin.lower) && Number.isFinite(bin.upper));
  if (bins.length === 0) return undefined;
  const along = formatName(band.column ?? 'the prediction', 40);
  const target = formatName(analysis.target ?? 'Outcome', 30);
  const sampled = band.points.length > 0;
  const keys: LegendKey[] = [
    { name: 'Mean interval', shape: SWATCHES.block, colour: theme.accentSoft },
    { name: 'Mean prediction', shape: SWATCHES.line, colour: theme.accent },
    { name: 'Mean outcome', shape: SHAPES.diamond, colour: theme.text },
  ];
  if (sampled)
    keys.push(
      { name: 'Covered', shape: SHAPES.circle, colour: theme.muted },
      { name: 'Missed', shape: SHAPES.cross, colour: theme.tones.fail },
    );
  const ends = [bins[0], bins.at(-1)!].map(
    (bin) => `${formatNumber(bin.lower)} to ${formatNumber(bin.upper)} at ${wholeName(bin.label)}`,
  );
  const series = [
    ribbon(band, bins, theme),
    ...meanSeries(band, bins, theme),
    pointSeries(band, true, theme),
    pointSeries(band, false, theme),
  ];
  const { xAxis, depth } = horizontalAxis(band, bins, band.column === null ? 'Prediction' : along, theme);
  return {
    title: `Intervals along ${along}`,
    height: 320 + depth,
    description: `The mean interval for ${target} runs from ${ends[0]}, and from ${ends[1]}.`,
    note: sentences(
      `Means of ${countOf(band.rows, 'test row')} in ${binsText(band)}.`,
      omittedLevelsNote(band, analysis),
      bins.length < band.bins.length &&
        `The band is left out of ${formatCount(band.bins.length - bins.length)} of them, where it has no finite ends.`,
      band.missing &&
        `The plot has no place for ${countOf(band.missing.testRows, 'more row')} with no value of ${along}.`,
      sampled &&
        `${band.points.length < band.rows ? `A sample of ${countOf(band.points.length, 'row')} is drawn, each` : 'Each row is'} judged by its own interval, not by the band.`,
    ),
    option: {
      ...baseOption(theme, keys, series),
      grid: { ...PLOT_GRID, bottom: PLOT_GRID.bottom + depth },
      xAxis,
      yAxis: valueAxis(theme, { name: target }),
    },
  };
}
