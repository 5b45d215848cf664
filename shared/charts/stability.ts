import { countOf, formatList, formatPercentRange } from '../format';
import type { Summary } from '../results/summary';
import { ranked } from '../shortlist';
import { capitalised, rateScale, termsFor } from '../wording/terms';
import { type Chart, percentAxis, sentences } from './chart';
import { goalLines } from './goal';
import { worstRows } from './level-rows';
import { BOX_NOTE, boxMarks } from './marks';
import { rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

/** How each level's coverage varies when calibration and test rows are drawn again. */
export function stabilityChart({ analysis, stability }: Summary, theme: ChartTheme): Chart | undefined {
  const all =
    stability?.groups.filter(({ percentiles }) => percentiles.length > 0 && percentiles.every(Number.isFinite)) ?? [];
  if (!stability || all.length === 0) return undefined;
  const scale = rateScale(analysis);
  const { rate, worst } = termsFor(analysis);
  const goal = goalLines(analysis, theme, 'x');
  const chosen = worstRows(all, {
    badness: ({ mean }) => -mean,
    worst: `${worst} mean`,
    text: ({ mean }) => scale.text({ coverage: mean }),
    also: (groups) => ranked(groups, ({ percentiles }) => -percentiles[0]),
  });
  const rows = chosen.rows.map(({ label, mean, percentiles }) => {
    const box = percentiles.map((coverage) => scale.value({ coverage })!).sort((a, b) => a - b);
    return {
      label,
      box,
      coverage: mean,
      mean: scale.text({ coverage: mean }),
      spread: formatPercentRange([box[0], box[4]]),
    };
  });
  return {
    title: `${capitalised(rate)} over ${countOf(stability.repeats, 'redraw')}`,
    description: `Mean ${rate}, with its 5th to 95th percentile, the weakest first. ${formatList(
      ranked(rows, ({ coverage }) => -coverage).map(
        ({ label, mean, spread }) => `${wholeName(label)}: ${mean} (${spread})`,
      ),
      8,
    )}.`,
    note: sentences('Calibration and test rows were drawn again, with the model fixed.', BOX_NOTE, chosen.note),
    ...rowFrame(
      {
        rows: rows.map(({ label, mean, spread }, index) => ({
          name: label,
          group: label,
          strong: index === 0,
          tip: `Mean ${mean}; nine redraws in ten gave ${spread}`,
          cells: [{ text: mean }, { text: spread }],
        })),
        among: chosen.among,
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
