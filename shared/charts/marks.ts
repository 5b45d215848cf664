import type { Range } from '../results/figures';
import type { Mark } from './row-frame';
import type { ChartTheme } from './theme';

export interface Dot {
  value: number | null | undefined;
  range?: Range | null;
  /** An SVG path in a 12 × 12 box. */
  shape: string;
  colour: string;
  hollow?: boolean;
}

type ToPixels = (value: number) => number;

function line(x1: number, y1: number, x2: number, y2: number, stroke: string, lineWidth: number): Mark {
  return { type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke, lineWidth } };
}

/** An estimate on its confidence interval. */
export function dotMarks(
  { value, range, shape, colour, hollow }: Dot,
  x: ToPixels,
  y: number,
  theme: ChartTheme,
): Mark[] {
  if (typeof value !== 'number') return [];
  const half = hollow ? 4.6 : 5.2;
  const symbol = {
    type: 'path',
    shape: { pathData: shape, x: x(value) - half, y: y - half, width: 2 * half, height: 2 * half },
    style: hollow ? { fill: theme.background, stroke: colour, lineWidth: 1.1 } : { fill: colour },
  } as Mark;
  return range ? [line(x(range[0]), y, x(range[1]), y, colour, hollow ? 1 : 1.8), symbol] : [symbol];
}

function tickMark(value: number, x: ToPixels, y: number, colour: string): Mark {
  return line(x(value), y - 7, x(value), y + 7, colour, 2);
}

export function barMark([from, to]: Range, x: ToPixels, y: number, fill: string, height: number = 12): Mark {
  return { type: 'rect', shape: { x: x(from), y: y - height / 2, width: x(to) - x(from), height }, style: { fill } };
}

/** The 5th, 25th, 50th, 75th and 95th percentiles. */
export function boxMarks([low, q1, median, q3, high]: number[], x: ToPixels, y: number, theme: ChartTheme): Mark[] {
  return [
    line(x(low), y, x(high), y, theme.accent, 1.2),
    barMark([q1, q3], x, y, theme.accentSoft),
    tickMark(median, x, y, theme.accent),
  ];
}

export const BOX_NOTE =
  'The tick is the median, the box holds the middle half, and the line runs from the 5th to the 95th percentile.';
