import { formatList, formatName, formatNumber } from '../../format';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import { SHAPES } from '../../wording/verdicts';
import { amountAxis, type Chart, sentences } from '../../charts/chart';
import { levelRows } from '../../charts/level-rows';
import { BOX_NOTE, boxMarks, dotMarks } from '../../charts/marks';
import { rowFrame } from '../../charts/row-frame';
import { wholeName } from '../../charts/text';
import type { ChartTheme } from '../../charts/theme';

/** The spread of interval widths in each level, beside the width with no model. */
export function widthChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { rows, among, note } = levelRows(summary, (row) => row.widthPercentiles?.every(Number.isFinite), {
    badness: ({ meanWidth }) => meanWidth,
    worst: 'greatest mean width',
    text: ({ meanWidth }) => formatNumber(meanWidth),
  });
  if (rows.length === 0) return undefined;
  const widest = Math.max(
    ...rows.flatMap((row) => [row.widthPercentiles![4], row.noModelWidth ?? 0]).filter(Number.isFinite),
  );
  const noModel = { shape: SHAPES.diamond, colour: theme.muted, hollow: true };
  return {
    title: 'Width of the intervals',
    description: `Median width, the greatest first. ${formatList(
      ranked(rows, ({ medianWidth }) => medianWidth).map(
        (row) => `${wholeName(row.label)}: ${formatNumber(row.medianWidth)}`,
      ),
      8,
    )}.`,
    note: sentences(BOX_NOTE, note),
    ...rowFrame(
      {
        rows: rows.map((row) => ({
          name: row.label,
          group: row.label,
          strong: row.kind === 'overall',
          tip: `5th, 25th, 50th, 75th and 95th percentiles:\n${row.widthPercentiles!.map((width) => formatNumber(width)).join('  ')}`,
          cells: [row.medianWidth, row.meanWidth, row.noModelWidth].map((width) => ({ text: formatNumber(width) })),
        })),
        among,
        axis: amountAxis(`Width, in units of ${formatName(summary.analysis.target ?? 'the outcome', 30)}`, widest),
        keys: [{ name: 'Mean width with no model: one prediction for everyone', ...noModel }],
        columns: ['Median', 'Mean', 'No model'].map((heading) => ({ heading, align: 'right' })),
        marks: (index, x, y) => [
          ...boxMarks(rows[index].widthPercentiles!, x, y, theme),
          ...dotMarks({ value: rows[index].noModelWidth, ...noModel }, x, y, theme),
        ],
      },
      theme,
    ),
  };
}
