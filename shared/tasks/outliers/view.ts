import type { Analysis } from '../../analysis/schema';
import { forestChart } from '../../charts/forest';
import { formatName, formatPercentRange } from '../../format';
import type { Summary } from '../../results/summary';
import { type AuditColumn, figureColumns, numberColumn } from '../../wording/audit-columns';
import { CHOICES } from '../../wording/choices';
import { rateScale } from '../../wording/terms';
import type { Fix } from '../../wording/words';
import { remediesOf } from '../remedies';
import { fields, rangeFields, type ResultPart, type TaskView } from '../view';
import { OUTLIER_FIGURES } from './figures';
import { outlierFinding } from './finding';
import { flagRateChart } from './flag-rate-chart';
import { recallChart } from './recall-chart';
import { scoreChart } from './score-chart';

const DETECTORS = ['isolation-forest', 'knn', 'mahalanobis'] as const;

function detectorTrials({ model }: Analysis): Fix[] {
  return DETECTORS.filter((kind) => kind !== model.kind).map((kind) => ({
    label: CHOICES.model[kind].label,
    settings: { model: { kind } },
  }));
}

function catchesPart({ overall }: Summary): ResultPart[] {
  if (!overall.knownOutliers) return [];
  const recallCi = numberColumn('recallCi', OUTLIER_FIGURES.recallCi, (row) => row.recallCi?.[0]);
  const columns: AuditColumn[] = [
    ...figureColumns('knownOutliers', 'caught', 'recall'),
    { ...recallCi, text: (row) => formatPercentRange(row.recallCi) },
    ...figureColumns('falseAlarms', 'precision'),
  ];
  const note = 'Precision is the share of flags that would be real, if outliers were as common as in the whole file.';
  return [{ title: 'What the detector catches', byGroup: { tab: 'Usefulness', columns }, note }];
}

export const outlierView: TaskView = {
  ...outlierFinding,
  remedies: remediesOf,
  leadCharts: ({ summary }, theme) => [recallChart(summary, theme)],
  auditCharts: (summary, theme) => [recallChart(summary, theme)],
  resultCharts: ({ summary, plots: { scores } }, theme) => [
    scores && scoreChart(scores, summary.analysis, theme),
    flagRateChart(summary, theme),
  ],
  groupChart: forestChart,
  parts: catchesPart,
  groupFields: [
    ...fields('falseAlarms', 'falseAlarmRate', 'knownOutliers', 'caught', 'recall'),
    ...rangeFields('recallCi', (row) => row.recallCi),
    ...fields('precision'),
  ],
  notableRows: {
    kind: 'flagged',
    query: { filters: [{ column: 'cp_flagged', min: 1 }], sort: { column: 'cp_score', descending: true } },
    areAnswers: true,
    hint: 'A p-value is the share of clean calibration rows that look at least as unusual as this one. It is not the probability that the row is normal.',
  },
  markedOutcome: 'known outlier',
  title: 'Audit of outlier flags',
  titleNamesTarget: false,
  primer: (analysis) =>
    `A false alarm is a clean row that gets flagged. Recall is the share of known outliers that get flagged.${analysis.method.control === 'fdr' ? ` The ${rateScale(analysis).goalText} limit is on the share of flags that are false, on average over batches. It is no limit on any group's false alarms.` : ''}`,
  targetNote: ({ outlierValue }) => `, where ${formatName(String(outlierValue))} marks a known outlier`,
  hasDifficulty: false,
  trials: { label: 'Try every detector', of: detectorTrials },
};
