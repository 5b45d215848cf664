import type { SeriesOption } from 'echarts';
import type { Analysis } from '../analysis/schema';
import { formatExactPercent } from '../format';
import { capitalised, rateScale, termsFor } from '../wording/terms';
import { type Guide, guideSeries, type LegendKey, SWATCHES } from './chart';
import type { ChartTheme } from './theme';

export interface GoalLines {
  /** What the axis must hold. */
  values: number[];
  keys: LegendKey[];
  series: SeriesOption[];
}

/** The target, and where verdicts are shown the edge of its tolerance too. False discovery control sets none. */
export function goalLines(
  analysis: Analysis,
  theme: ChartTheme,
  axis: 'x' | 'y',
  withEdge: boolean = false,
): GoalLines {
  if (analysis.method.control === 'fdr') return { values: [0], keys: [], series: [] };
  if (!termsFor(analysis).hasGoal) return { values: [], keys: [], series: [] };
  const { goal, edge, goalText } = rateScale(analysis);
  const lines: (Guide & { name: string })[] = [
    { name: `${capitalised(termsFor(analysis).goal)} ${goalText}`, value: goal, colour: theme.text, dash: 'dashed' },
  ];
  if (withEdge && edge !== goal)
    lines.push({ name: `Tolerated ${formatExactPercent(edge)}`, value: edge, colour: theme.muted, dash: 'dotted' });
  return {
    values: lines.map(({ value }) => value),
    keys: lines.map(({ name, colour, dash }) => ({
      name,
      colour,
      shape: SWATCHES[axis === 'x' ? dash : (`${dash}Across` as const)],
    })),
    series: [guideSeries(lines, axis)],
  };
}
