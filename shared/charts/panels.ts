import type { SeriesOption } from 'echarts';
import { type Axis, baseOption, type Chart, FONT_SIZE, type LegendKey, valueAxis } from './chart';
import type { ChartTheme } from './theme';

export interface Panel {
  x: Axis;
  /** Its name stands over the panel, as its title. */
  y: Axis;
  series: SeriesOption[];
}

const TITLE_HEIGHT = 28;
const AXIS_HEIGHT = 44;
const LEGEND_LINE = 22;
/** About as many letters as one line of the legend holds on a printed page, each key counting for five more. */
const LEGEND_LETTERS = 105;

/** Small plots side by side, under one legend. */
export function panelFrame(panels: Panel[], keys: LegendKey[], theme: ChartTheme): Pick<Chart, 'option' | 'height'> {
  const across = panels.length <= 2 || panels.length === 4 ? 2 : 3;
  const height = panels.length > across ? 120 : 190;
  const step = TITLE_HEIGHT + height + AXIS_HEIGHT;
  const top =
    LEGEND_LINE * Math.ceil(keys.reduce((letters, { name }) => letters + name.length + 5, 0) / LEGEND_LETTERS);
  const series = panels.flatMap((panel, index) =>
    panel.series.map((each) => ({ ...each, xAxisIndex: index, yAxisIndex: index }) as SeriesOption),
  );
  return {
    height: top + Math.ceil(panels.length / across) * step,
    option: {
      ...baseOption(theme, keys, series),
      grid: panels.map((_, index) => ({
        left: `${(100 * (index % across)) / across + 6.5}%`,
        width: `${100 / across - 9.5}%`,
        top: top + Math.floor(index / across) * step + TITLE_HEIGHT,
        height,
        outerBoundsMode: 'none',
      })),
      xAxis: panels.map(({ x }, gridIndex) => ({ ...valueAxis(theme, x), gridIndex, splitNumber: 3 })),
      yAxis: panels.map(({ y }, gridIndex) => ({
        ...valueAxis(theme, y),
        gridIndex,
        nameLocation: 'end',
        nameGap: 12,
        nameTextStyle: { color: theme.text, fontSize: FONT_SIZE, align: 'left', padding: [0, 0, 0, -34] },
      })),
    },
  };
}
