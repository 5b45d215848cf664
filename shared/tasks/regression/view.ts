import type { Analysis } from '../../analysis/schema';
import { formatCount, formatName, formatNumber, formatValue } from '../../format';
import type { DecisionFigures } from '../../results/figures';
import type { Summary } from '../../results/summary';
import { type AuditColumn, figureColumns, percentColumn } from '../../wording/audit-columns';
import { signed } from '../../wording/comparisons';
import { hasAudit, rateScale } from '../../wording/terms';
import { adaptivityCharts, coverageView, usefulnessPart } from '../coverage/view';
import { type Field, fields, rangeFields, type ResultPart, type TaskView } from '../view';
import { accuracyPart, biasReservation, challengerBias, modelFinding, widthsByGroup } from './accuracy';
import { agreementChart } from './agreement-chart';
import { bandChart } from './band-chart';
import { decisionChart } from './decision-chart';
import { widthChart } from './width-chart';

const DECISION_FIELDS: Field[] = [
  ['shareBelow', (row) => row.decisions?.below],
  ['shareAcross', (row) => row.decisions?.across],
  ['shareAbove', (row) => row.decisions?.above],
  ['coverageBelow', (row) => row.decisions?.coverageBelow],
  ['coverageAbove', (row) => row.decisions?.coverageAbove],
];

const ACCURACY_FIELDS: Field[] = [
  ...fields('bias'),
  ...rangeFields('biasCi', (row) => row.biasCi),
  ['biased', (row) => (row.biasCi ? Number(row.biased ?? false) : null)],
  ...fields('rmse', 'rSquared', 'slope', 'absoluteError', 'ownMeanAbsoluteError'),
];

function decisionsPart(summary: Summary): ResultPart[] {
  const { decisionThreshold } = summary.analysis;
  if (decisionThreshold === undefined || !summary.overall.decisions || !hasAudit(summary)) return [];
  const at = formatValue(decisionThreshold);
  const share = (key: keyof DecisionFigures, label: string, hint: string): AuditColumn =>
    percentColumn(key, `${label} ${at}`, hint, (row) => row.decisions?.[key]);
  const side = (key: 'Below' | 'Above', sign: string): AuditColumn => ({
    ...share(`coverage${key}`, `Coverage if outcome ${sign}`, 'It has no guarantee.'),
    aside: (row) => row.decisions && `of ${formatCount(row.decisions[`rows${key}`])}`,
  });
  const columns = [
    share('below', 'Wholly below', 'Intervals that rule the threshold out.'),
    share('across', 'Across', 'Intervals that leave the decision open.'),
    share('above', 'Wholly at or above', 'Intervals that reach the threshold throughout.'),
    side('Below', '<'),
    side('Above', '≥'),
  ];
  const note =
    'Coverage on one side of the threshold has no guarantee, and is often well below the target on the rarer side.';
  return [{ title: `Decisions at ${at}`, byGroup: { tab: 'Decisions', columns }, note }];
}

function boundsNote({ bounds }: Analysis): string {
  const limits = [
    bounds?.min !== undefined && `at least ${formatValue(bounds.min)}`,
    bounds?.max !== undefined && `at most ${formatValue(bounds.max)}`,
  ].filter(Boolean);
  return limits.length > 0 ? `, taken to be ${limits.join(' and ')}` : '';
}

export const intervalView: TaskView = {
  ...coverageView,
  modelFinding,
  caveat: widthsByGroup,
  sideBySide: [{ heading: 'Bias', text: ({ bias }) => signed(bias) }],
  challengerCaveat: challengerBias,
  reservation: (summary) => biasReservation(summary) ?? coverageView.reservation(summary),
  resultCharts: (result, theme) => [
    result.plots.band && bandChart({ band: result.plots.band, analysis: result.summary.analysis }, theme),
    agreementChart(result, theme),
    widthChart(result.summary, theme),
    decisionChart(result.summary, theme),
    ...adaptivityCharts(result, theme),
  ],
  bandChart,
  parts: (summary) => [
    accuracyPart(summary),
    usefulnessPart(
      summary,
      [
        ...figureColumns('meanPredicted', 'meanObserved'),
        ...figureColumns('meanWidth', 'medianWidth', 'noModelWidth', 'missedBelow', 'missedAbove', 'winkler'),
      ],
      'The width with no model is that of one prediction for everyone, at the same target and balance. The Winkler score is the width plus a penalty for each miss; lower is better.',
    ),
    ...decisionsPart(summary),
  ],
  groupFields: [
    ...fields('meanWidth', 'medianWidth', 'noModelWidth', 'missedBelow', 'missedAbove', 'winkler'),
    ...fields('mae', 'noModelMae', 'meanPredicted', 'meanObserved'),
  ],
  lastFields: ({ decisionThreshold }) => [
    ...(decisionThreshold === undefined ? [] : DECISION_FIELDS),
    ...ACCURACY_FIELDS,
  ],
  title: 'Audit of prediction intervals',
  primer: (analysis) =>
    `Each row gets an interval for ${formatName(analysis.target ?? 'the outcome', 40)}. Coverage is the share of intervals that hold the true value; the target is ${rateScale(analysis).goalText}.`,
  targetNote: boundsNote,
  surrogateGap: (error) => `The surrogate's ends differ from the teacher's by ${formatNumber(error)} on average.`,
};
