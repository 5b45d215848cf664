import {
  formatChange,
  formatCount,
  formatName,
  formatNumber,
  formatPercent,
  formatPercentRange,
  formatPValue,
  formatValue,
  NO_FIGURE,
} from '../format';
import type { Figures, Verdict } from '../results/figures';
import type { Summary } from '../results/summary';
import type { AuditRow } from './audit-rows';
import { isOutOfReach } from './needs';
import { capitalised, groupNamer, isBalanced, noModelSizeOf, rateScale, sizeOf, TERMS } from './terms';
import { VERDICT_ORDER, verdictLook } from './verdicts';

export interface AuditColumn {
  key: string;
  heading: string;
  /** What the column holds, in a sentence. */
  hint: string;
  numeric: boolean;
  text(row: AuditRow): string;
  sortValue(row: AuditRow): string | number | null;
  /** For a column of verdicts: whose shape stands before the text. */
  verdict?(row: AuditRow): Verdict | undefined;
  /** Smaller words under the text. */
  aside?(row: AuditRow): string | undefined;
}

export type AuditTable = 'audit' | 'pooled' | 'usefulness' | 'decisions';

type Figure = number | null | undefined;

function figure(
  key: string,
  heading: string,
  hint: string,
  value: (row: AuditRow) => Figure,
  format: (value: Figure) => string,
): AuditColumn {
  return {
    key,
    heading,
    hint,
    numeric: true,
    text: (row) => format(value(row)),
    sortValue: (row) => value(row) ?? null,
  };
}

function groupColumn(summary: Summary): AuditColumn {
  const name = groupNamer(summary, 160);
  return {
    key: 'group',
    heading: 'Group',
    hint: 'A value of a group column, a combination of such values, or a true class.',
    numeric: false,
    text: (row) => name(row.label),
    sortValue: (row) => row.label,
  };
}

function verdictColumn(
  { analysis }: Summary,
  key: string,
  heading: string,
  of: (row: AuditRow) => Figures | undefined,
): AuditColumn {
  const verdict = (row: AuditRow): Verdict | undefined => of(row)?.verdict;
  return {
    key,
    heading,
    hint: 'What the test rows show. Inconclusive is not a pass.',
    numeric: false,
    verdict,
    text: (row) => (of(row) ? verdictLook(verdict(row)!, analysis.task).word : NO_FIGURE),
    sortValue: (row) => (of(row) ? VERDICT_ORDER.indexOf(verdict(row)!) : null),
  };
}

/** What stands beside an inconclusive verdict. */
export function moreRowsText({ verdict, moreTestRows, unbounded }: Figures): string | undefined {
  if (verdict !== 'inconclusive') return undefined;
  if (!moreTestRows) return unbounded !== 0 ? 'has unbounded rows' : undefined;
  if (isOutOfReach(moreTestRows)) return 'no number of rows is enough';
  return `needs about ${formatCount(moreTestRows)} more ${moreTestRows === 1 ? 'row' : 'rows'}`;
}

function costColumn({ analysis: { task }, overall }: Summary): AuditColumn[] {
  if (task !== 'outliers') {
    const { size } = TERMS[task];
    return [figure('size', `Mean ${size}`, `The smaller the ${size}, the more an answer says.`, sizeOf, formatNumber)];
  }
  if (!overall.knownOutliers) return [];
  const recall = figure(
    'recall',
    'Recall',
    'The share of known outliers that were flagged.',
    (row) => row.recall,
    formatPercent,
  );
  return [
    {
      ...recall,
      aside: (row) =>
        row.knownOutliers ? `${formatCount(row.caught)} of ${formatCount(row.knownOutliers)}` : undefined,
    },
  ];
}

function mainColumns(summary: Summary): AuditColumn[] {
  const { analysis, overall } = summary;
  const scale = rateScale(analysis);
  const outliers = analysis.task === 'outliers';
  const rateHint = outliers
    ? 'The share of clean test rows that were flagged.'
    : 'The share of test rows whose answer held the true outcome.';
  const calibrationRows = figure(
    'calibrationRows',
    'Calibration rows',
    "The group's own calibration rows.",
    (row) => row.calibrationRows,
    formatCount,
  );
  const unbounded = figure(
    'unbounded',
    'Unbounded rows',
    'Test rows with no finite threshold. No other figure counts them.',
    (row) => row.unbounded,
    formatCount,
  );
  return [
    ...(analysis.method.kind === 'as-given' ? [] : [calibrationRows]),
    figure(
      'testRows',
      `${capitalised(TERMS[analysis.task].testRow)}s`,
      'The rows on which the group was measured.',
      (row) => row.testRows,
      formatCount,
    ),
    ...(overall.unbounded !== 0 ? [unbounded] : []),
    figure('rate', capitalised(TERMS[analysis.task].rate), rateHint, scale.value, formatPercent),
    {
      ...figure(
        'ci',
        '95% CI',
        'The exact (Clopper–Pearson) confidence interval.',
        (row) => scale.range(row)?.[0],
        formatPercent,
      ),
      text: scale.rangeText,
    },
    figure(
      'p',
      'Adjusted p',
      'Small when chance cannot explain a shortfall. Adjusted by Holm for the number of groups.',
      (row) => row.adjustedPValue,
      formatPValue,
    ),
    ...costColumn(summary),
    { ...verdictColumn(summary, 'verdict', 'Verdict', (row) => row), aside: moreRowsText },
  ];
}

function pooledColumns(summary: Summary): AuditColumn[] {
  const { analysis, overall } = summary;
  if (!isBalanced(analysis)) return [];
  const scale = rateScale(analysis);
  const { rate, size } = TERMS[analysis.task];
  const pooledHint = 'With one threshold for everyone.';
  const balancedHint = 'With the balance in force.';
  const rates = [
    figure('pooledRate', `Pooled ${rate}`, pooledHint, (row) => row.pooled && scale.value(row.pooled), formatPercent),
    verdictColumn(summary, 'pooledVerdict', 'Pooled verdict', (row) => row.pooled),
    figure('rate', `Balanced ${rate}`, balancedHint, scale.value, formatPercent),
    verdictColumn(summary, 'verdict', 'Balanced verdict', (row) => row),
  ];
  if (analysis.task === 'outliers') {
    if (!overall.knownOutliers) return rates;
    return [
      ...rates,
      figure('pooledRecall', 'Pooled recall', pooledHint, (row) => row.pooled?.recall, formatPercent),
      figure('recall', 'Balanced recall', balancedHint, (row) => row.recall, formatPercent),
    ];
  }
  const ratio = (row: AuditRow): Figure => (sizeOf(row) ?? NaN) / (sizeOf(row.pooled) || NaN) || null;
  return [
    ...rates,
    figure('pooledSize', `Pooled ${size}`, pooledHint, (row) => sizeOf(row.pooled), formatNumber),
    figure('size', `Balanced ${size}`, balancedHint, sizeOf, formatNumber),
    {
      ...figure('cost', 'Change', `What balancing did to the mean ${size}.`, ratio, formatNumber),
      text: (row) => formatChange(sizeOf(row.pooled), sizeOf(row)),
    },
  ];
}

function intervalColumns(): AuditColumn[] {
  return [
    figure('meanPredicted', 'Mean predicted', 'The mean of the predictions.', (row) => row.meanPredicted, formatNumber),
    figure('meanObserved', 'Mean observed', 'The mean of the true outcomes.', (row) => row.meanObserved, formatNumber),
    figure('mae', 'Mean error', 'The mean absolute error of the predictions.', (row) => row.mae, formatNumber),
    figure(
      'noModelMae',
      'Error, no model',
      'The same when everyone gets one prediction.',
      (row) => row.noModelMae,
      formatNumber,
    ),
    figure('size', 'Mean width', 'Upper end less lower end.', sizeOf, formatNumber),
    figure(
      'medianWidth',
      'Median width',
      'Half of the intervals are narrower.',
      (row) => row.medianWidth,
      formatNumber,
    ),
    figure(
      'noModelSize',
      'Width, no model',
      'The mean width at the same target and balance, with no model.',
      noModelSizeOf,
      formatNumber,
    ),
    figure('missedBelow', 'Missed below', 'Outcomes under the lower end.', (row) => row.missedBelow, formatCount),
    figure('missedAbove', 'Missed above', 'Outcomes over the upper end.', (row) => row.missedAbove, formatCount),
    figure(
      'winkler',
      'Winkler score',
      'Width plus a penalty for each miss, by its distance. Lower is better.',
      (row) => row.winkler,
      formatNumber,
    ),
  ];
}

function setColumns({ classes = [], overall }: Summary): AuditColumn[] {
  const shares = overall.observedShares ?? [];
  const rarest = shares.indexOf(Math.min(...shares));
  const name = formatName(classes[rarest] ?? 'rarest class', 20);
  const single = (row: AuditRow): Figure => (row.testRows ? (row.setSizes?.[1] ?? 0) / row.testRows : null);
  return [
    figure(
      'auc',
      'AUC',
      'How well the model ranks the classes: 0.5 is chance, 1 is perfect.',
      (row) => row.auc,
      (auc) => auc?.toFixed(3) ?? NO_FIGURE,
    ),
    figure(
      'predictedShare',
      `Predicted ${name}`,
      'The mean probability given to the rarest class.',
      (row) => row.predictedShares?.[rarest],
      formatPercent,
    ),
    figure(
      'observedShare',
      `Observed ${name}`,
      'The true share of the rarest class.',
      (row) => row.observedShares?.[rarest],
      formatPercent,
    ),
    figure('size', 'Mean set size', 'Classes in a set.', sizeOf, formatNumber),
    figure(
      'medianSetSize',
      'Median set size',
      'Half of the sets are no larger.',
      (row) => row.medianSetSize,
      formatValue,
    ),
    figure(
      'noModelSize',
      'Set size, no model',
      'The mean set size at the same target and balance, with no model.',
      noModelSizeOf,
      formatNumber,
    ),
    figure('single', 'One class', 'The share of sets that name exactly one class.', single, formatPercent),
    figure(
      'empty',
      'Empty',
      'The share of sets with no class. Each is a miss.',
      (row) => row.emptyShare,
      formatPercent,
    ),
  ];
}

function outlierColumns({ overall }: Summary): AuditColumn[] {
  if (!overall.knownOutliers) return [];
  const recallCi = figure(
    'recallCi',
    '95% CI',
    'The exact confidence interval of the recall.',
    (row) => row.recallCi?.[0],
    formatPercent,
  );
  return [
    figure(
      'knownOutliers',
      'Known outliers',
      'Test rows labelled as outliers.',
      (row) => row.knownOutliers,
      formatCount,
    ),
    figure('caught', 'Caught', 'Known outliers that were flagged.', (row) => row.caught, formatCount),
    figure('recall', 'Recall', 'The share of known outliers that were flagged.', (row) => row.recall, formatPercent),
    { ...recallCi, text: (row) => formatPercentRange(row.recallCi) },
    figure('falseAlarms', 'False alarms', 'Clean test rows that were flagged.', (row) => row.falseAlarms, formatCount),
    figure(
      'precision',
      'Precision',
      "The share of flags that would be real, at the whole file's share of outliers.",
      (row) => row.precision,
      formatPercent,
    ),
  ];
}

function decisionColumns({ analysis: { decisionThreshold }, overall }: Summary): AuditColumn[] {
  if (decisionThreshold === undefined || !overall.decisions) return [];
  const at = formatValue(decisionThreshold);
  const side = (key: 'Below' | 'Above', sign: string): AuditColumn => ({
    ...figure(
      `coverage${key}`,
      `Coverage if outcome ${sign} ${at}`,
      'It has no guarantee.',
      (row) => row.decisions?.[`coverage${key}`],
      formatPercent,
    ),
    aside: (row) => row.decisions && `of ${formatCount(row.decisions[`rows${key}`])}`,
  });
  return [
    figure(
      'below',
      `Wholly below ${at}`,
      'Intervals that rule the threshold out.',
      (row) => row.decisions?.below,
      formatPercent,
    ),
    figure(
      'across',
      `Across ${at}`,
      'Intervals that leave the decision open.',
      (row) => row.decisions?.across,
      formatPercent,
    ),
    figure(
      'above',
      `Wholly at or above ${at}`,
      'Intervals that reach the threshold throughout.',
      (row) => row.decisions?.above,
      formatPercent,
    ),
    side('Below', '<'),
    side('Above', '≥'),
  ];
}

const USEFULNESS = { regression: intervalColumns, classification: setColumns, outliers: outlierColumns };

const TABLES: Record<AuditTable, (summary: Summary) => AuditColumn[]> = {
  audit: mainColumns,
  pooled: pooledColumns,
  usefulness: (summary) => USEFULNESS[summary.analysis.task](summary),
  decisions: decisionColumns,
};

/** The columns of one table over `auditRows`, the group's name first; none when the run has no such table. */
export function auditColumns(summary: Summary, table: AuditTable = 'audit'): AuditColumn[] {
  const columns = TABLES[table](summary);
  return columns.length > 0 ? [groupColumn(summary), ...columns] : [];
}
