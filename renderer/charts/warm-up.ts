import { baseOption, guideSeries, SWATCHES, valueAxis } from '#shared/charts/chart';
import { ownTurn } from './own-turn';
import { theme } from './theme';

/** Draws an unseen chart. The first one costs three times the rest, in code to compile and fonts to load. */
export async function warmUpCharts(): Promise<void> {
  const [{ chartSvg }] = await Promise.all([import('./chart-image'), import('./ChartCanvas.vue')]);
  await ownTurn();
  const colour = theme.value.text;
  const keys = [{ name: 'Key', shape: SWATCHES.line, colour }];
  const axis = valueAxis(theme.value, { name: 'Axis', min: 0, max: 1 });
  const base = baseOption(theme.value, keys, [guideSeries([{ value: 0.5, colour, dash: 'dashed' }], 'x')]);
  chartSvg({ title: '', description: '', height: 200, option: { ...base, xAxis: axis, yAxis: axis } }, theme.value);
}
