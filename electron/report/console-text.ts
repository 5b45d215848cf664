import { textWidth, withoutControls } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { auditColumnsOf } from '#shared/tasks/views';
import { type AuditColumn, groupColumn, pooledColumns } from '#shared/wording/audit-columns';
import { auditRows, mainRows, omissionNote } from '#shared/wording/audit-rows';
import { findingOf } from '#shared/wording/finding';
import {
  goesByAlarm,
  isMonitored,
  type MonitoredSummary,
  seriesColumns,
  seriesInOrder,
} from '#shared/wording/monitoring';
import { hasAudit } from '#shared/wording/terms';

const MOST_ROWS = 25;
const NAME_WIDTH = 56;

function shortColumns(summary: Summary): AuditColumn[] {
  const columns = auditColumnsOf(summary).filter(({ key }) => !['calibrationRows', 'p'].includes(key));
  const pooled = pooledColumns(summary).filter(({ key }) => key === 'pooledRate');
  return [
    groupColumn(summary, NAME_WIDTH),
    ...columns.slice(0, -1),
    ...pooled.map((column) => ({ ...column, heading: 'If pooled' })),
    ...columns.slice(-1),
  ];
}

function aligned<Row>(all: { heading: string; numeric?: boolean; text(row: Row): string }[], rows: Row[]): string[] {
  const columns = all.map(({ heading, text, numeric }) => {
    const cells = [heading, ...rows.map(text)];
    const width = Math.max(...cells.map(textWidth));
    const padding = (cell: string): string => ' '.repeat(width - textWidth(cell));
    return cells.map((cell) => (numeric ? padding(cell) + cell : cell + padding(cell)));
  });
  return columns[0].map((_, line) =>
    columns
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}

function seriesLines(summary: MonitoredSummary): string[] {
  const all = seriesInOrder(summary);
  if (summary.monitored.periods.length === 0) return [];
  const columns = seriesColumns(summary).map(({ cell, ...column }) => ({ ...column, text: cell }));
  const omitted = all.length > MOST_ROWS ? ['monitoring.csv has the other series.'] : [];
  return [...aligned(columns, all.slice(0, MOST_ROWS)), ...omitted];
}

function tableLines(summary: Summary): string[] {
  const all = auditRows(summary);
  const rows = mainRows(all, MOST_ROWS);
  const lines = aligned(shortColumns(summary), rows);
  const omitted = omissionNote(rows, all, summary);
  return omitted ? [...lines, `${omitted} groups.csv has them all.`] : lines;
}

/** What the command prints: the finding, a short table of groups, and the warnings. It ends with a newline. */
export function consoleText(summary: Summary): string {
  const { headline, models, caveat, details } = findingOf(summary);
  const blocks = [
    [
      headline,
      ...[...models.map((each) => each.headline), ...details, ...(caveat ? [caveat] : [])].map(
        (detail) => `  ${detail}`,
      ),
    ],
    isMonitored(summary) ? seriesLines(summary) : [],
    hasAudit(summary) && !(summary.applied && goesByAlarm(summary)) ? tableLines(summary) : [],
    [...new Set(summary.warnings.map(({ message }) => `Warning: ${withoutControls(message)}`))],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
