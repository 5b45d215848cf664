import { formatList, formatPercent } from '../format';
import { ranked } from '../shortlist';
import type { AuditRow } from '../wording/audit-rows';
import { type Chart, SWATCHES } from './chart';
import type { Measure } from './level-rows';
import { barMark } from './marks';
import { rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

export interface Share {
  name: string;
  colour: string;
  share(row: AuditRow): number;
}

export interface Stack {
  rows: AuditRow[];
  among: string[];
  measure: Measure<AuditRow>;
  parts: Share[];
  columns: { heading: string; text(row: AuditRow): string }[];
}

export function stackedChart({ rows, among, measure, parts, columns }: Stack, theme: ChartTheme): Omit<Chart, 'title'> {
  const shares = (row: AuditRow): string[] => parts.map(({ name, share }) => `${name} ${formatPercent(share(row))}`);
  return {
    description: `The ${measure.worst} first. ${formatList(
      ranked(rows, measure.badness).map((row) => `${wholeName(row.label)} (${shares(row).join(', ')})`),
      6,
    )}.`,
    ...rowFrame(
      {
        rows: rows.map((row) => ({
          name: row.label,
          group: row.label,
          strong: row.kind === 'overall',
          tip: shares(row).join('\n'),
          cells: columns.map(({ text }) => ({ text: text(row) })),
        })),
        among,
        axis: { name: 'Share of test rows', percent: true, min: 0, max: 1, interval: 0.25 },
        keys: parts.map(({ name, colour }) => ({ name, colour, shape: SWATCHES.block })),
        columns: columns.map(({ heading }) => ({ heading, align: 'right' })),
        marks: (index, x, y) => {
          let end = 0;
          return parts.map(({ share, colour }) => barMark([end, (end += share(rows[index]))], x, y, colour, 14));
        },
      },
      theme,
    ),
  };
}
