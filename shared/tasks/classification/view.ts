import { formatName, formatPercent } from '../../format';
import type { Figure } from '../../results/rests-on';
import type { Summary } from '../../results/summary';
import { type AuditColumn, figureColumns, numberColumn, percentColumn } from '../../wording/audit-columns';
import type { AuditRow } from '../../wording/audit-rows';
import { hasAudit, rateScale } from '../../wording/terms';
import { adaptivityCharts, coverageView, usefulnessPart } from '../coverage/view';
import { fields, type TaskView } from '../view';
import { briefClassChart, classChart, setSizeChart } from './charts';
import { SET_FIGURES } from './figures';

function setColumns({ classes = [], overall }: Summary): AuditColumn[] {
  const shares = overall.observedShares ?? [];
  const rarest = shares.indexOf(Math.min(...shares));
  const ofRarest = (key: 'predictedShares' | 'observedShares'): AuditColumn => ({
    ...numberColumn(key, SET_FIGURES[key], (row) => row[key]?.[rarest]),
    heading: `${SET_FIGURES[key].label} ${formatName(classes[rarest] ?? 'rarest class', 20)}`,
  });
  const single = (row: AuditRow): Figure => (row.testRows ? (row.setSizes?.[1] ?? 0) / row.testRows : null);
  return [
    ...figureColumns('auc'),
    ofRarest('predictedShares'),
    ofRarest('observedShares'),
    ...figureColumns('meanSetSize', 'medianSetSize', 'noModelSetSize'),
    percentColumn('single', 'One class', 'The share of sets that name exactly one class.', single),
    ...figureColumns('emptyShare'),
  ];
}

export const setView: TaskView = {
  ...coverageView,
  auditCharts: (summary, theme) => (hasAudit(summary) ? [briefClassChart(summary, theme)] : []),
  resultCharts: (result, theme) => [setSizeChart(result.summary, theme), ...adaptivityCharts(result, theme)],
  groupChart: classChart,
  parts: (summary) => [
    usefulnessPart(
      summary,
      setColumns(summary),
      '“No model” gives everyone the same probabilities, at the same target and balance. AUC is 0.5 for guessing and 1 for a perfect ranking. Predicted and observed shares are for the rarest class.',
    ),
  ],
  groupFields: fields('meanSetSize', 'medianSetSize', 'noModelSetSize', 'emptyShare', 'auc'),
  title: 'Audit of prediction sets',
  primer: (analysis) =>
    `Each row gets a set of possible values of ${formatName(analysis.target ?? 'the outcome', 40)}. Coverage is the share of sets that hold the true one; the target is ${rateScale(analysis).goalText}.`,
  surrogateGap: (error) => `They disagree on ${formatPercent(error)} of the decisions to include a class.`,
};
