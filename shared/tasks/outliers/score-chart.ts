import type { SeriesOption } from 'echarts';
import type { Analysis } from '../../analysis/schema';
import {
  baseOption,
  type Chart,
  type Guide,
  guideSeries,
  type LegendKey,
  PLOT_GRID,
  sentences,
  SWATCHES,
  valueAxis,
} from '../../charts/chart';
import type { ChartTheme } from '../../charts/theme';
import { countOf, formatCount, formatList, formatNumber } from '../../format';
import type { ScorePlot } from '../../results/plots';
import { groupShortener } from '../../short-names';

type Name = ScorePlot['series'][number]['name'];

interface Look {
  name: string;
  colour: string;
  /** Filled, a solid outline or a dashed one: the kinds differ without their colours. */
  style: 'filled' | 'solid' | 'dashed';
}

function lookOf(name: Name, theme: ChartTheme): Look {
  const looks: Record<Name, Look> = {
    calibration: { name: 'Calibration', colour: theme.accentSoft, style: 'filled' },
    clean: { name: 'Clean test', colour: theme.accent, style: 'solid' },
    'known-outliers': { name: 'Known outliers', colour: theme.tones.fail, style: 'dashed' },
    new: { name: 'New', colour: theme.tones.caution, style: 'dashed' },
  };
  return looks[name];
}

function histogram(edges: number[], counts: number[], total: number, { colour, style }: Look): SeriesOption {
  const steps = counts.flatMap((count, bin) => [edges[bin], edges[bin + 1]].map((x) => [x, count / total]));
  return {
    type: 'line',
    silent: true,
    showSymbol: false,
    data: [[edges[0], 0], ...steps, [edges.at(-1)!, 0]],
    lineStyle: { color: colour, width: style === 'filled' ? 0 : 1.6, type: style === 'dashed' ? [4, 2] : 'solid' },
    ...(style === 'filled' && { areaStyle: { color: colour, opacity: 0.9 } }),
  };
}

interface ThresholdLines {
  key: LegendKey;
  guides: Guide[];
  text: string;
}

/** The thresholds of one batch, or with no `batch` those that hold for every row. */
function thresholdLines(
  all: ScorePlot['thresholds'],
  batch: 'test' | 'new' | undefined,
  theme: ChartTheme,
): ThresholdLines[] {
  const thresholds = all.filter((threshold) => threshold.batch === batch);
  if (thresholds.length === 0) return [];
  const values = thresholds.map(({ value }) => value).sort((a, b) => a - b);
  const name = `${values.length > 1 ? 'Thresholds' : 'Threshold'}${batch ? ` for the ${batch} rows` : ''}`;
  const [colour, dash] = [theme.text, batch === 'new' ? 'dotted' : 'dashed'] as const;
  const shorten = groupShortener(thresholds, 40);
  const listed =
    values.length > 4
      ? `${formatCount(values.length)}, from ${formatNumber(values[0])} to ${formatNumber(values.at(-1))}`
      : formatList(
          thresholds.map(
            ({ label, pairs, value }) => `${formatNumber(value)}${pairs.length === 0 ? '' : ` (${shorten(label)})`}`,
          ),
        );
  const guides = values.map((value) => ({ value, colour, dash }));
  return [{ key: { name, colour, shape: SWATCHES[dash] }, guides, text: `${name}: ${listed}.` }];
}

/** The outlier scores of each kind of row, with the thresholds that they are held against. */
export function scoreChart(
  { edges, series, thresholds }: ScorePlot,
  { method }: Analysis,
  theme: ChartTheme,
): Chart | undefined {
  const kinds = series
    .map(({ name, counts }) => ({
      look: lookOf(name, theme),
      counts,
      total: counts.reduce((sum, count) => sum + count, 0),
    }))
    .filter(({ total }) => total > 0);
  if (kinds.length === 0) return undefined;
  const lines = ([undefined, 'test', 'new'] as const).flatMap((batch) => thresholdLines(thresholds, batch, theme));
  const keys: LegendKey[] = kinds.map(({ look, total }) => ({
    name: `${look.name} (${formatCount(total)})`,
    colour: look.colour,
    shape: { filled: SWATCHES.block, solid: SWATCHES.line, dashed: SWATCHES.dashedAcross }[look.style],
  }));
  keys.push(...lines.map(({ key }) => key));
  const listed = sentences(...lines.map(({ text }) => text));
  return {
    title: 'Outlier scores',
    height: 280,
    description: sentences(
      `Histograms of the scores: ${formatList(kinds.map(({ look, total }) => `${look.name.toLowerCase()} (${countOf(total, 'row')})`))}.`,
      listed,
    ),
    note: sentences(
      method.control === 'fdr'
        ? 'Each batch has its own threshold, beyond which its rows are flagged. A batch with no flags has none.'
        : 'A row beyond its threshold is flagged.',
      listed,
      'Scores are binned, and the outer bins also hold all that lies beyond them.',
    ),
    option: {
      ...baseOption(theme, keys, [
        ...kinds.map(({ look, counts, total }) => histogram(edges, counts, total, look)),
        guideSeries(
          lines.flatMap(({ guides }) => guides),
          'x',
        ),
      ]),
      grid: PLOT_GRID,
      xAxis: valueAxis(theme, { name: 'Score (larger is stranger)' }),
      yAxis: valueAxis(theme, { name: 'Share of each kind of row', percent: true, min: 0 }),
    },
  };
}
