import { countOf, formatNumber } from '../format';
import type { DifficultyPlot } from '../results/plots';
import { SHAPES } from '../wording/verdicts';
import {
  AS_ONE_PATH,
  baseOption,
  type Chart,
  type LegendKey,
  PLOT_GRID,
  sentences,
  SWATCHES,
  valueAxis,
} from './chart';
import type { ChartTheme } from './theme';

/** Whether u knows anything: if it does, errors grow with it. */
export function difficultyChart(
  { bins, points, correlation, rows }: DifficultyPlot,
  theme: ChartTheme,
): Chart | undefined {
  if (bins.length === 0) return undefined;
  const keys: LegendKey[] = [{ name: 'Mean error', shape: SWATCHES.line, colour: theme.accent }];
  if (points.length > 0) keys.push({ name: 'One row', shape: SHAPES.circle, colour: theme.muted });
  const strength = Number.isFinite(correlation)
    ? `The rank correlation is ${correlation.toFixed(2).replace('-', '−')}.`
    : '';
  const means = bins.map(({ u, meanResidual, rows }) => ({
    value: [u, meanResidual],
    tip: `u about ${formatNumber(u)}\nMean error ${formatNumber(meanResidual)} over ${countOf(rows, 'row')}`,
  }));
  return {
    title: 'Error against the estimated difficulty u',
    height: 270,
    description: sentences(
      `The mean error is ${formatNumber(bins[0].meanResidual)} where u is lowest, and ${formatNumber(bins.at(-1)!.meanResidual)} where it is highest.`,
      strength,
    ),
    note: sentences(
      'A rising line means that u knows which rows are hard; a flat one, that it does not.',
      strength,
      `Means of ${countOf(rows, 'test row')} in ${countOf(bins.length, 'bin')}${points.length > 0 && points.length < rows ? `, and a sample of ${countOf(points.length, 'row')}` : ''}.`,
    ),
    option: {
      ...baseOption(theme, keys, [
        {
          type: 'scatter',
          ...AS_ONE_PATH,
          silent: true,
          symbolSize: 3.5,
          itemStyle: { color: theme.muted, opacity: 0.4 },
          data: points.map(({ u, residual }) => [u, residual]),
        },
        { type: 'line', z: 5, symbol: 'circle', symbolSize: 7, itemStyle: { color: theme.accent }, data: means },
      ]),
      grid: PLOT_GRID,
      xAxis: valueAxis(theme, { name: 'Estimated difficulty u' }),
      yAxis: valueAxis(theme, { name: 'Absolute error', min: 0 }),
    },
  };
}
