import { formatCount, formatList, formatPercent } from '../../format';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import { EVERYONE } from '../../wording/audit-rows';
import { type Chart, percentAxis, sentences } from '../../charts/chart';
import { worstRows } from '../../charts/level-rows';
import { barMark } from '../../charts/marks';
import { rowFrame } from '../../charts/row-frame';
import { wholeName } from '../../charts/text';
import type { ChartTheme } from '../../charts/theme';

/** The share of the screened rows that were flagged, in each level. */
export function flagRateChart({ newRows }: Summary, theme: ChartTheme): Chart | undefined {
  if (newRows?.flagged === undefined || !(newRows.rows > 0)) return undefined;
  const all = [{ ...newRows, label: EVERYONE, pairs: [] }, ...newRows.groups]
    .filter(({ rows }) => rows > 0)
    .map(({ label, pairs, rows, flagged = 0 }) => ({
      label,
      pairs,
      flagged,
      rate: flagged / rows,
      count: `${formatCount(flagged)} of ${formatCount(rows)}`,
    }));
  const { rows, among, note } = worstRows(all, {
    badness: ({ rate }) => rate,
    worst: 'highest share',
    text: ({ rate }) => formatPercent(rate),
    also: (groups) => ranked(groups, ({ flagged }) => flagged),
  });
  return {
    title: 'New rows flagged',
    description: `The highest share first. ${formatList(
      ranked(rows, ({ rate }) => rate).map(({ label, rate }) => `${wholeName(label)}: ${formatPercent(rate)}`),
      8,
    )}.`,
    note: sentences('These flags are real outliers and false alarms together.', note),
    ...rowFrame(
      {
        rows: rows.map(({ label, rate, count }, index) => ({
          name: label,
          strong: index === 0,
          tip: `${count} flagged`,
          cells: [{ text: formatPercent(rate) }, { text: count }],
        })),
        among,
        axis: percentAxis('Share flagged', [0, 0.01, ...rows.map(({ rate }) => rate)]),
        keys: [],
        columns: ['Share', 'Flagged'].map((heading) => ({ heading, align: 'right' })),
        marks: (index, x, y) => [barMark([0, rows[index].rate], x, y, theme.ramp[2])],
      },
      theme,
    ),
  };
}
