import { countOf, formatGroup, formatList, formatPercent, formatPercentRange } from '../format';
import type { Summary } from '../results/summary';
import { capitalised, rateScale, TERMS } from '../wording/terms';
import { type Chart, percentAxis, sentences } from './chart';
import { goalLines } from './goal';
import { MOST_LEVELS } from './level-rows';
import { BOX_NOTE, boxMarks } from './marks';
import { rowFrame } from './row-frame';
import type { ChartTheme } from './theme';

/** How each level's coverage varies when calibration and test rows are drawn again. */
export function stabilityChart({ analysis, stability }: Summary, theme: ChartTheme): Chart | undefined {
  const all =
    stability?.groups.filter(({ percentiles }) => percentiles.length > 0 && percentiles.every(Number.isFinite)) ?? [];
  if (!stability || all.length === 0) return undefined;
  const scale = rateScale(analysis);
  const rate = TERMS[analysis.task].rate;
  const goal = goalLines(analysis, theme, 'x');
  const kept = new Set([all[0], ...all.slice(1).sort((a, b) => a.mean - b.mean)].slice(0, MOST_LEVELS));
  const rows = all
    .filter((group) => kept.has(group))
    .map(({ label, mean, percentiles }) => {
      const box = percentiles.map((coverage) => scale.value({ coverage })!).sort((a, b) => a - b);
      return {
        label,
        box,
        mean: formatPercent(scale.value({ coverage: mean })),
        spread: formatPercentRange([box[0], box[4]]),
      };
    });
  return {
    title: `${capitalised(rate)} over ${countOf(stability.repeats, 'redraw')}`,
    description: `Mean ${rate}, with its 5th to 95th percentile. ${formatList(
      rows.map(({ label, mean, spread }) => `${formatGroup(label)}: ${mean} (${spread})`),
      8,
    )}.`,
    note: sentences(
      'Calibration and test rows were drawn again, with the model fixed.',
      BOX_NOTE,
      rows.length < all.length && `The ${rows.length - 1} weakest of ${countOf(all.length - 1, 'group')} are shown.`,
    ),
    ...rowFrame(
      {
        rows: rows.map(({ label, mean, spread }, index) => ({
          name: label,
          group: label,
          strong: index === 0,
          tip: `${formatGroup(label)}\nMean ${mean}; nine redraws in ten gave ${spread}`,
          cells: [{ text: mean }, { text: spread }],
        })),
        axis: percentAxis(capitalised(rate), [...rows.flatMap(({ box }) => box), ...goal.values]),
        keys: goal.keys,
        columns: ['Mean', '5th–95th'].map((heading) => ({ heading, align: 'right' })),
        series: goal.series,
        marks: (index, x, y) => boxMarks(rows[index].box, x, y, theme),
      },
      theme,
    ),
  };
}
