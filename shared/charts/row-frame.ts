import type { CustomSeriesOption, CustomSeriesRenderItemReturn, SeriesOption } from 'echarts';
import {
  type Axis,
  baseOption,
  type Chart,
  type ChartItem,
  FONT_SIZE,
  type LegendKey,
  PAGE_WIDTH,
  plotBox,
  valueAxis,
} from './chart';
import { nameLines, namePixels, pixels, SMALL_TYPE, wholeName, wrapped } from './text';
import type { ChartTheme } from './theme';

/** More rows than this are drawn only on request; the tables hold them all. */
export const MOST_ROWS = 80;

export type Mark = NonNullable<CustomSeriesRenderItemReturn>;

export interface FrameRow extends ChartItem {
  /** Its tooltip starts with this, in full. */
  name: string;
  strong?: boolean;
  /** Its text in each of the columns on the right. */
  cells?: { text: string; colour?: string }[];
}

export interface Frame {
  rows: FrameRow[];
  /** The names that the rows were chosen from. A shortened name reads like none of them. */
  among?: string[];
  axis: Axis;
  keys: LegendKey[];
  /** They may be left out, so no caption should speak of them. A heading may have two lines. */
  columns?: { heading: string; align: 'left' | 'right' }[];
  rowHeight?: number;
  /** Draws row `index` about the line `y`; `x` turns a value into pixels. */
  marks(index: number, x: (value: number) => number, y: number): Mark[];
  series?: SeriesOption[];
}

const TWO_LINES = 26;
const TIP_PIXELS = 420;
const COLUMN_GAP = 14;
const BOLD = 1.08;
const AXIS_HEIGHT = 44;
const LEGEND_LINE = 22;
const SMALL_LINE = FONT_SIZE - 1;
const NAME_MARGIN = 16;
/** In a narrow window, a plot narrower than this takes the room of the columns beside it. On a page, names give way. */
const LEAST_PLOT = 140;

function text(theme: ChartTheme, content: string, x: number, y: number, style: object): Mark {
  const base = { fontFamily: theme.font, fontSize: FONT_SIZE, fill: theme.text, verticalAlign: 'middle' } as const;
  return { type: 'text', silent: true, style: { ...base, text: content, x, y, ...style } };
}

function columnWidths({ columns = [], rows }: Frame): number[] {
  return columns.map(({ heading }, column) => {
    const widest = Math.max(
      ...heading.split('\n').map((line) => SMALL_TYPE * pixels(line)),
      ...rows.map((row) => (row.strong ? BOLD : 1) * pixels(row.cells?.[column].text ?? '')),
    );
    // The first keeps clear of marks at the end of the axis.
    return Math.ceil(widest) + COLUMN_GAP + (column === 0 ? 6 : 0);
  });
}

/** Where a row lies, in pixels from the top of the plot. */
interface Band {
  top: number;
  height: number;
}

function rowSeries(frame: Frame, theme: ChartTheme, names: string[][], bands: Band[]): CustomSeriesOption {
  const { rows, columns = [] } = frame;
  const widths = columnWidths(frame);
  const total = widths.reduce((sum, width) => sum + width, 0);
  return {
    type: 'custom',
    z: 4,
    encode: { x: -1, y: 0 },
    data: rows.map(({ name, tip, group }, index) => ({
      value: [index],
      tip: [...wrapped(wholeName(name), TIP_PIXELS), tip].join('\n'),
      group,
    })),
    cursor: rows.some(({ group }) => group) ? 'pointer' : 'default',
    renderItem: (params, api) => {
      const index = params.dataIndex;
      const { strong, cells = [] } = rows[index];
      const box = plotBox(params);
      const { top, height } = bands[index];
      const y = box.y + top + height / 2;
      const fontWeight = strong ? 'bold' : 'normal';
      const children: Mark[] = [
        // Unseen, it makes the whole line answer to the pointer.
        {
          type: 'rect',
          shape: { x: 0, y: box.y + top, width: api.getWidth(), height },
          style: { fill: 'transparent' },
        },
        text(theme, names[index].join('\n'), box.x - 10, y, {
          align: 'right',
          fontWeight,
          ...(names[index].length > 1 && { fontSize: SMALL_LINE, lineHeight: SMALL_LINE }),
        }),
        ...frame.marks(index, (value) => api.coord([value, 0])[0], y),
      ];
      let left = box.x + box.width;
      if (api.getWidth() - left >= total) {
        columns.forEach(({ heading, align }, column) => {
          const x = left + (align === 'left' ? COLUMN_GAP : widths[column]);
          left += widths[column];
          children.push(
            text(theme, cells[column].text, x, y, { align, fontWeight, fill: cells[column].colour ?? theme.text }),
          );
          if (index === 0)
            children.push(
              text(theme, heading, x, box.y - 3, {
                align,
                verticalAlign: 'bottom',
                fill: theme.muted,
                fontSize: SMALL_LINE,
                lineHeight: SMALL_LINE,
              }),
            );
        });
      }
      // Drawn afresh each time: ECharts would leave a reused path where it first stood, at a wrong value.
      return {
        type: 'group',
        $mergeChildren: false,
        children: children.map((child) => ({ ...child, emphasisDisabled: true })),
      } as Mark;
    },
  };
}

function stripeSeries(bands: Band[], theme: ChartTheme): CustomSeriesOption {
  return {
    type: 'custom',
    silent: true,
    z: -1,
    encode: { x: -1, y: 0 },
    data: bands.map((_, index) => [index]).filter(([index]) => index % 2 === 0),
    renderItem: (params, api) => {
      const { top, height } = bands[2 * params.dataIndex];
      const shape = { x: 0, y: plotBox(params).y + top, width: api.getWidth(), height };
      return { type: 'rect', shape, style: { fill: theme.stripe } };
    },
  };
}

/** A chart with a line for each group: its name, its marks along one axis, and columns of figures. */
export function rowFrame(frame: Frame, theme: ChartTheme): Pick<Chart, 'option' | 'height'> {
  const { rows, axis, keys, columns, among = [], rowHeight = 22 } = frame;
  const right = 18 + columnWidths(frame).reduce((sum, width) => sum + width, -12);
  const names = nameLines(
    rows.map(({ name }) => name),
    among,
    PAGE_WIDTH - right - LEAST_PLOT - NAME_MARGIN - 1,
  );
  let plotHeight = 0;
  const bands = names.map((lines): Band => {
    const height = Math.max(rowHeight, lines.length > 1 ? TWO_LINES : 0);
    plotHeight += height;
    return { top: plotHeight - height, height };
  });
  const left = Math.ceil(Math.max(60, ...names.map(namePixels))) + NAME_MARGIN;
  const secondLine = columns?.some(({ heading }) => heading.includes('\n')) ? SMALL_LINE : 0;
  const top = (keys.length > 0 ? LEGEND_LINE : 0) + (columns ? 20 + secondLine : 4);
  const grid = { left, right: Math.max(18, right), top, bottom: AXIS_HEIGHT, outerBoundsMode: 'none' } as const;
  const series = [stripeSeries(bands, theme), ...(frame.series ?? []), rowSeries(frame, theme, names, bands)];
  return {
    height: top + plotHeight + AXIS_HEIGHT,
    option: {
      ...baseOption(theme, keys, series),
      grid,
      xAxis: valueAxis(theme, axis),
      yAxis: { type: 'category', show: false, inverse: true, data: rows.map((_, index) => String(index)) },
      media: [
        { query: { maxWidth: left + right + LEAST_PLOT }, option: { grid: { right: 18 } } },
        { option: { grid } },
      ],
    },
  };
}
