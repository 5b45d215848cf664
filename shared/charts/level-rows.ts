import type { Summary } from '../results/summary';
import { type AuditRow, auditRows, isBroad, mainRows, omissionNote } from '../wording/audit-rows';

/** Few enough to fit a printed page. */
export const MOST_LEVELS = 28;

/** Everyone, each level and each class that has something to draw; and a note when some had to be left out. */
export function levelRows(summary: Summary, drawable: (row: AuditRow) => unknown): { rows: AuditRow[]; note?: string } {
  const all = auditRows(summary).filter((row) => (row.kind === 'overall' || isBroad(row)) && drawable(row));
  const rows = mainRows(all, MOST_LEVELS);
  return { rows, note: omissionNote(rows, all) };
}
