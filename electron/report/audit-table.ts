import type { Analysis } from '#shared/analysis/schema';
import type { Figures } from '#shared/results/figures';
import type { Summary } from '#shared/results/summary';
import { type AuditColumn, groupColumn } from '#shared/wording/audit-columns';
import { type AuditRow, mainRows, omissionNote } from '#shared/wording/audit-rows';
import { termsFor } from '#shared/wording/terms';
import { auditLook, VERDICT_ORDER, verdictMeaning } from '#shared/wording/verdicts';
import { type Column, facts, note, shape, table } from './elements';
import { type Content, html, type Markup } from './markup';

/** Several pages already; groups.csv has no such limit. */
export const MOST_TABLE_ROWS = 160;
const NAME_WIDTH = 160;

function verdictBadge(line: Pick<Figures, 'verdict' | 'biased'>, analysis: Analysis): Markup {
  const look = auditLook(line, analysis);
  return html`<span class="verdict ${look.tone}">${shape(look.shape, look.tone)}${look.word}</span>`;
}

/** The meaning of each verdict that occurs among the rows. */
export function verdictKey({ analysis }: Summary, rows: AuditRow[]): Content {
  if (!termsFor(analysis).hasGoal) return undefined;
  const used = new Set(rows.flatMap(({ verdict, pooled }) => [verdict, pooled?.verdict]));
  const lines = VERDICT_ORDER.filter((verdict) => used.has(verdict)).map((verdict): [Content, string] => [
    verdictBadge({ verdict }, analysis),
    verdictMeaning(verdict, analysis),
  ]);
  if (rows.some(({ biased }) => biased))
    lines.push([
      'Biased',
      'The predictions are too high or too low, on average, by over a fifth of the RMSE, with 95% confidence.',
    ]);
  return html`<div class="key">${facts(...lines)}</div>`;
}

function printed({ heading, numeric, text, verdict, aside }: AuditColumn, analysis: Analysis): Column<AuditRow> {
  const cell = (row: AuditRow): Content => {
    const [found, words] = [verdict?.(row), aside?.(row)];
    return [found ? verdictBadge(found, analysis) : text(row), words && html`<small>${words}</small>`];
  };
  return { heading, numeric, cell };
}

/** One of the audit's tables over some of its rows; nothing when the run has no such table. */
export function auditTable(summary: Summary, wanted: AuditColumn[], all: AuditRow[]): Content {
  const rows = mainRows(all, MOST_TABLE_ROWS);
  const columns = wanted.filter((column) => rows.some((row) => column.sortValue(row) !== null));
  if (columns.length === 0) return undefined;
  const omitted = omissionNote(rows, all, summary);
  const family = (row: AuditRow): string => JSON.stringify(Object.keys(row.by));
  const rowClass = (row: AuditRow, index: number): string =>
    row.kind === 'overall' ? 'total' : index > 0 && family(row) !== family(rows[index - 1]) ? 'starts' : '';
  return [
    table(
      [groupColumn(summary, NAME_WIDTH), ...columns].map((column) => printed(column, summary.analysis)),
      rows,
      rowClass,
    ),
    note(omitted && `${omitted} groups.csv has them all.`),
  ];
}
