import { countOf, formatCount } from '../format';
import type { Summary } from '../results/summary';
import { type AuditRow, auditRows, isWholeClass, weakestRows } from '../wording/audit-rows';

/** Few enough to fit a printed page. */
export const MOST_LEVELS = 36;

/** Everyone, each level and each class that has something to draw; and a note when some had to be left out. */
export function levelRows(summary: Summary, drawable: (row: AuditRow) => unknown): { rows: AuditRow[]; note?: string } {
  const all = auditRows(summary).filter(
    (row) => (row.kind === 'overall' || row.kind === 'level' || isWholeClass(row)) && drawable(row),
  );
  const rows = weakestRows(all, MOST_LEVELS);
  if (rows.length === all.length) return { rows };
  return {
    rows,
    note: `The ${formatCount(rows.length - 1)} weakest of ${countOf(all.length - 1, 'group')} are shown.`,
  };
}
