import { countOf, formatCount, formatGroup, formatList, formatPercent } from '../format';
import type { Summary } from '../results/summary';
import { EVERYONE } from '../wording/audit-rows';
import { type Chart, percentAxis, sentences } from './chart';
import { MOST_LEVELS } from './level-rows';
import { barMark } from './marks';
import { rowFrame } from './row-frame';
import type { ChartTheme } from './theme';

/** The share of the screened rows that were flagged, in each level. */
export function flagRateChart({ newRows }: Summary, theme: ChartTheme): Chart | undefined {
  if (newRows?.flagged === undefined || newRows.rows === 0) return undefined;
  const all = [{ ...newRows, label: EVERYONE }, ...newRows.groups]
    .filter(({ rows }) => rows > 0)
    .map(({ label, rows, flagged = 0 }) => ({
      label,
      rate: flagged / rows,
      count: `${formatCount(flagged)} of ${formatCount(rows)}`,
    }));
  const rows =
    all.length > MOST_LEVELS ? [all[0], ...all.slice(1).sort((a, b) => b.rate - a.rate)].slice(0, MOST_LEVELS) : all;
  return {
    title: 'New rows flagged',
    description: `${formatList(
      rows.map(({ label, rate }) => `${formatGroup(label)}: ${formatPercent(rate)}`),
      8,
    )}.`,
    note: sentences(
      'These flags are real outliers and false alarms together.',
      rows.length < all.length && `The ${rows.length - 1} highest of ${countOf(all.length - 1, 'group')} are shown.`,
    ),
    ...rowFrame(
      {
        rows: rows.map(({ label, rate, count }, index) => ({
          name: label,
          strong: index === 0,
          tip: `${formatGroup(label)}\n${count} flagged`,
          cells: [{ text: formatPercent(rate) }, { text: count }],
        })),
        axis: percentAxis('Share flagged', [0, 0.01, ...rows.map(({ rate }) => rate)]),
        keys: [],
        columns: ['Share', 'Flagged'].map((heading) => ({ heading, align: 'right' })),
        marks: (index, x, y) => [barMark([0, rows[index].rate], x, y, theme.ramp[2])],
      },
      theme,
    ),
  };
}
