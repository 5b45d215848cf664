import { type Chart, sentences } from '../../charts/chart';
import { levelRows, type Measure } from '../../charts/level-rows';
import { type Share, type Stack, stackedChart } from '../../charts/shares';
import type { ChartTheme } from '../../charts/theme';
import { formatPercent, formatValue } from '../../format';
import type { Summary } from '../../results/summary';
import type { AuditRow } from '../../wording/audit-rows';

const UNDECIDED: Measure<AuditRow> = {
  badness: ({ decisions }) => decisions?.across,
  worst: 'greatest share across',
  text: ({ decisions }) => formatPercent(decisions?.across),
};

/** How often an interval settles which side of the decision threshold a row is on. */
export function decisionChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { rows, among, note } = levelRows(summary, (row) => typeof row.decisions?.across === 'number', UNDECIDED);
  if (rows.length === 0) return undefined;
  const at = formatValue(summary.analysis.decisionThreshold);
  const parts: Share[] = [
    { name: `Wholly below ${at}`, colour: theme.ramp[1], share: (row) => row.decisions?.below ?? 0 },
    { name: 'Across it', colour: theme.grid, share: (row) => row.decisions?.across ?? 0 },
    { name: 'Wholly at or above it', colour: theme.ramp[3], share: (row) => row.decisions?.above ?? 0 },
  ];
  const columns: Stack['columns'] = [{ heading: 'Across', text: UNDECIDED.text }];
  return {
    title: `Intervals against the decision threshold of ${at}`,
    note: sentences('An interval across the threshold leaves the decision open.', note),
    ...stackedChart({ rows, among, measure: UNDECIDED, parts, columns }, theme),
  };
}
