import { type Chart, sentences } from '../../charts/chart';
import { levelRows, type Measure } from '../../charts/level-rows';
import { dotMarks } from '../../charts/marks';
import { rowFrame } from '../../charts/row-frame';
import { wholeName } from '../../charts/text';
import type { ChartTheme } from '../../charts/theme';
import { formatCount, formatList, formatPercent, formatPercentRange } from '../../format';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import type { AuditRow } from '../../wording/audit-rows';
import { SHAPES } from '../../wording/verdicts';
import { hasLowRecall } from './figures';

const RECALL: Measure<AuditRow> = {
  badness: ({ recall }) => 1 - (recall ?? 1),
  worst: 'lowest recall',
  text: ({ recall }) => formatPercent(recall, [0.5]),
  also: (rows) => ranked(rows, ({ recallCi }) => recallCi && -recallCi[1]),
};

/** The share of known outliers caught in each level, on an axis from none to all. */
export function recallChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { rows, among, note } = levelRows(summary, (row) => row.knownOutliers, RECALL);
  if (rows.length === 0) return undefined;
  const low = { name: 'Most are missed', shape: SHAPES.cross, colour: theme.tones.fail };
  const high = { name: 'At least half are caught', shape: SHAPES.circle, colour: theme.accent };
  const looks = rows.map((row) => (hasLowRecall(row) ? low : high));
  const caught = rows.map((row) => `${formatCount(row.caught)} of ${formatCount(row.knownOutliers)}`);
  return {
    title: 'Known outliers caught',
    description: `Recall, the lowest first. ${formatList(
      ranked(rows, RECALL.badness).map((row) => `${wholeName(row.label)}: ${formatPercent(row.recall)}`),
      8,
    )}.`,
    note: sentences('Lines are 95% confidence intervals. Recall is measured, never guaranteed.', note),
    ...rowFrame(
      {
        rows: rows.map((row, index) => ({
          name: row.label,
          group: row.label,
          strong: row.kind === 'overall',
          tip: `Caught ${caught[index]} (95% CI ${formatPercentRange(row.recallCi)})`,
          cells: [
            { text: RECALL.text(row), colour: hasLowRecall(row) ? low.colour : undefined },
            { text: caught[index] },
          ],
        })),
        among,
        axis: { name: 'Recall', percent: true, min: 0, max: 1, interval: 0.25 },
        keys: [low, high].filter((look) => looks.includes(look)),
        columns: ['Recall', 'Caught'].map((heading) => ({ heading, align: 'right' })),
        marks: (index, x, y) =>
          dotMarks({ ...looks[index], value: rows[index].recall, range: rows[index].recallCi }, x, y, theme),
      },
      theme,
    ),
  };
}
