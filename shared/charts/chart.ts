import type { CustomSeriesOption, CustomSeriesRenderItemParams, EChartsOption, SeriesOption } from 'echarts';
import { formatExactPercent, formatValue } from '../format';
import type { Range } from '../results/figures';
import type { ChartTheme } from './theme';

export interface Chart {
  title: string;
  option: EChartsOption;
  /** In pixels; the width is the page's. */
  height: number;
  /** The text alternative. */
  description: string;
  /** How to read it, and whether its rows were binned, sampled or left out. */
  note?: string;
}

/** What every data item may carry. A click handler finds it in `event.data`. */
export interface ChartItem {
  tip?: string;
  /** The label of an audited group. */
  group?: string;
  /** `cp_row` */
  row?: number;
}

export const FONT_SIZE = 12;
/** The text width of an A4 page with our margins, in CSS pixels. */
export const PAGE_WIDTH = 672;

/** A word joiner after each brace stops `{a|b}` in a name from being read as ECharts' rich-text markup. */
export function literal(text: string): string {
  return text.replaceAll('{', '{\u2060');
}

export interface LegendKey {
  name: string;
  /** An SVG path. */
  shape: string;
  colour: string;
  hollow?: boolean;
}

export const SWATCHES = {
  block: 'M0 0H12V12H0Z',
  line: 'M0 5H12V7H0Z',
  dashed: 'M5.2 0H6.8V5H5.2ZM5.2 7H6.8V12H5.2Z',
  dashedAcross: 'M0 5.2H5V6.8H0ZM7 5.2H12V6.8H7Z',
  dotted: 'M5.3 0H6.7V1.6H5.3ZM5.3 3.5H6.7V5.1H5.3ZM5.3 7H6.7V8.6H5.3ZM5.3 10.4H6.7V12H5.3Z',
  dottedAcross: 'M0 5.3H1.6V6.7H0ZM3.5 5.3H5.1V6.7H3.5ZM7 5.3H8.6V6.7H7ZM10.4 5.3H12V6.7H10.4Z',
} as const;

/** What all charts share. The legend is a key and no control, so each entry has an empty series of its own. */
export function baseOption(theme: ChartTheme, keys: LegendKey[], series: SeriesOption[]): EChartsOption {
  return {
    animation: false,
    backgroundColor: 'transparent',
    textStyle: { fontFamily: theme.font, fontSize: FONT_SIZE, color: theme.text },
    tooltip: {
      trigger: 'item',
      // Drawn as text inside the chart: in the default mode a formatter's result is raw HTML.
      renderMode: 'richText',
      confine: true,
      backgroundColor: theme.background,
      borderColor: theme.muted,
      textStyle: { color: theme.text, fontFamily: theme.font, fontSize: FONT_SIZE },
      formatter: (params) => literal((params as { data?: ChartItem }).data?.tip ?? ''),
    },
    legend: {
      top: 0,
      left: 0,
      padding: 2,
      itemWidth: 11,
      itemHeight: 11,
      itemGap: 14,
      selectedMode: false,
      textStyle: { color: theme.muted, fontSize: FONT_SIZE - 1 },
      data: keys.map(({ name, shape, colour, hollow }) => ({
        name,
        icon: `path://${shape}`,
        itemStyle: {
          color: hollow ? theme.background : colour,
          borderColor: colour,
          borderWidth: hollow ? 1.2 : 0,
          opacity: 1,
        },
      })),
    },
    series: [...series, ...keys.map(({ name }): SeriesOption => ({ type: 'scatter', name, data: [] }))],
  };
}

export interface Axis {
  name: string;
  percent?: boolean;
  min?: number;
  max?: number;
  interval?: number;
  format?(value: number): string;
  /** Of the labels, in degrees. */
  slant?: number;
}

/** Suits either direction. */
export function valueAxis(theme: ChartTheme, { name, percent, format, min, max, interval, slant = 0 }: Axis): object {
  return {
    type: 'value',
    scale: true,
    min,
    max,
    interval,
    name,
    nameLocation: 'middle',
    nameGap: 26,
    nameTextStyle: { color: theme.muted, fontSize: FONT_SIZE },
    axisLabel: {
      color: theme.muted,
      fontSize: FONT_SIZE - 1,
      hideOverlap: slant === 0,
      rotate: slant,
      formatter: format ?? (percent ? formatExactPercent : formatValue),
    },
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: theme.grid } },
  };
}

const PERCENT_STEPS = [0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2];

/** An axis of round percentages that holds all of `shares`. */
export function percentAxis(name: string, shares: (number | null | undefined)[]): Axis {
  const known = shares.filter((share) => typeof share === 'number');
  const [low, high]: Range = [Math.min(1, ...known), Math.max(0, ...known)];
  const interval = PERCENT_STEPS.find((step) => (high - low) / step <= 5) ?? 0.2;
  const steps = (count: number): number => Number((count * interval).toFixed(4));
  const min = Math.max(0, steps(Math.ceil(low / interval - 1e-9) - 1));
  return { name, percent: true, interval, min, max: Math.min(1, steps(Math.floor(high / interval + 1e-9) + 1)) };
}

/** An axis of round amounts from zero to `most` or just beyond. */
export function amountAxis(name: string, most: number): Axis {
  const reach = most > 0 ? most : 1;
  const unit = 10 ** Math.floor(Math.log10(reach / 5));
  const interval = unit * ([1, 2, 5].find((step) => reach / (step * unit) <= 5) ?? 10);
  return { name, interval, min: 0, max: Number((Math.ceil(reach / interval) * interval).toPrecision(12)) };
}

/** An axis of round amounts that holds all of `values`, wherever they lie. */
export function spanAxis(name: string, values: number[]): Axis {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const interval = amountAxis(name, high - low).interval!;
  const steps = (count: number): number => Number((count * interval).toPrecision(12));
  return {
    name,
    interval,
    min: steps(Math.floor(low / interval - 0.05)),
    max: steps(Math.ceil(high / interval + 0.05)),
  };
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The plotting area, in pixels. */
export function plotBox(params: CustomSeriesRenderItemParams): Box {
  return params.coordSys as unknown as Box;
}

export interface Guide {
  value: number;
  colour: string;
  dash: 'dashed' | 'dotted';
}

/** Lines across the whole plot, at values of one axis. */
export function guideSeries(guides: Guide[], axis: 'x' | 'y'): CustomSeriesOption {
  return {
    type: 'custom',
    silent: true,
    z: 3,
    encode: axis === 'x' ? { x: 0, y: -1 } : { x: -1, y: 0 },
    data: guides.map(({ value }) => [value]),
    renderItem: (params, api) => {
      const { value, colour, dash } = guides[params.dataIndex];
      const { x, y, width, height } = plotBox(params);
      const [atX, atY] = api.coord(axis === 'x' ? [value, 0] : [0, value]);
      const shape =
        axis === 'x' ? { x1: atX, x2: atX, y1: y, y2: y + height } : { x1: x, x2: x + width, y1: atY, y2: atY };
      return {
        type: 'line',
        shape,
        style: { stroke: colour, lineWidth: 1.2, lineDash: dash === 'dashed' ? [5, 3] : [1.5, 2.5] },
      };
    },
  };
}

/** Many points become one path, as a shape for each would stall the window. */
export const AS_ONE_PATH = { large: true, largeThreshold: 300 } as const;

/** The frame of a chart with two measured axes. */
export const PLOT_GRID = { left: 52, right: 16, top: 34, bottom: 44 } as const;

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
