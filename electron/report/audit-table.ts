import type { Task } from '#shared/analysis/schema';
import { countOf, formatCount } from '#shared/format';
import type { Verdict } from '#shared/results/figures';
import type { Summary } from '#shared/results/summary';
import { type AuditColumn, auditColumns, type AuditTable } from '#shared/wording/audit-columns';
import { type AuditRow, weakestRows } from '#shared/wording/audit-rows';
import { verdictLook } from '#shared/wording/verdicts';
import { type Column, note, shape, table } from './elements';
import { type Content, html, type Markup } from './markup';

/** About four pages. */
export const MOST_TABLE_ROWS = 160;

export function verdictBadge(verdict: Verdict, task: Task): Markup {
  const look = verdictLook(verdict, task);
  return html`<span class="verdict ${look.tone}">${shape(look.shape, look.tone)}${look.word}</span>`;
}

function printed({ heading, numeric, text, verdict, aside }: AuditColumn, task: Task): Column<AuditRow> {
  const cell = (row: AuditRow): Content => {
    const [found, words] = [verdict?.(row), aside?.(row)];
    return [found ? verdictBadge(found, task) : text(row), words && html`<small>${words}</small>`];
  };
  return { heading, numeric, cell };
}

/** One of the audit's tables over some of its rows; nothing when the run has no such table. */
export function auditTable(summary: Summary, name: AuditTable, all: AuditRow[]): Content {
  const rows = weakestRows(all, MOST_TABLE_ROWS);
  const columns = auditColumns(summary, name).filter((column) => rows.some((row) => column.sortValue(row) !== null));
  if (columns.length < 2) return undefined;
  const family = (row: AuditRow): string => JSON.stringify(Object.keys(row.by));
  const rowClass = (row: AuditRow, index: number): string =>
    row.kind === 'overall' ? 'total' : index > 0 && family(row) !== family(rows[index - 1]) ? 'starts' : '';
  return [
    table(
      columns.map((column) => printed(column, summary.analysis.task)),
      rows,
      rowClass,
    ),
    note(
      rows.length < all.length &&
        `The ${formatCount(rows.length)} weakest of ${countOf(all.length, 'line')} are shown; groups.csv has them all.`,
    ),
  ];
}
