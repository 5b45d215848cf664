import { auditColumnsOf } from '#shared/tasks/views';
import { auditRows } from '#shared/wording/audit-rows';
import { hasAudit } from '#shared/wording/terms';
import { auditTable } from './audit-table';
import { part } from './elements';
import { sectionRows } from './groups-section';
import type { Content } from './markup';
import type { ReportInput } from './report-input';
import { rowList } from './row-list';

/** The long lists, which would otherwise bury the warnings. Nothing, if there are none. */
export function appendix({ result: { summary }, options, rows }: ReportInput): Content {
  const all = hasAudit(summary) ? auditRows(summary) : [];
  const listed = new Set(sectionRows(all));
  const parts = [
    part(
      'The other combinations',
      auditTable(
        summary,
        auditColumnsOf(summary),
        all.filter((row) => !listed.has(row)),
      ),
    ),
    options.includeRows && rows && rowList(rows, summary.analysis),
  ];
  return parts.some(Boolean) && parts;
}
