import type { TaskName } from '../analysis/schema';
import type { Chart } from '../charts/chart';
import { forestChart, type ForestRows } from '../charts/forest';
import type { ChartTheme } from '../charts/theme';
import type { Summary } from '../results/summary';
import { type AuditColumn, auditColumns } from '../wording/audit-columns';
import { setView } from './classification/view';
import { outlierView } from './outliers/view';
import { intervalView } from './regression/view';
import { riskView } from './risk/view';
import type { TaskView } from './view';

export const VIEWS: Record<TaskName, TaskView> = {
  regression: intervalView,
  classification: setView,
  outliers: outlierView,
  risk: riskView,
};

export function viewOf({ analysis }: Pick<Summary, 'analysis'>): TaskView {
  return VIEWS[analysis.task];
}

/** The chart with a line for each group, which leads the audit. */
export function forestOf(summary: Summary, theme: ChartTheme, rows: ForestRows): Chart {
  return (viewOf(summary).forest ?? forestChart)(summary, theme, rows);
}

/** The audit's main table. */
export function auditColumnsOf(summary: Summary): AuditColumn[] {
  return (viewOf(summary).auditColumns ?? auditColumns)(summary);
}
