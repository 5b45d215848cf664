import { formatCount } from '../../format';
import type { Terms } from '../terms';

export const OUTLIER_TERMS: Terms = {
  answers: 'flags',
  step: 'Outliers',
  audited: 'false alarms',
  rate: 'false-alarm rate',
  theRate: 'the false-alarm rate',
  rateHint: 'The share of clean test rows that were flagged.',
  rateAxis: 'Clean rows flagged',
  rateHeading: 'Rate',
  flipped: true,
  worst: 'highest',
  weakest: 'Most false alarms',
  goal: 'limit',
  fails: 'exceeds',
  misses: 'false alarms',
  verdicts: { 'under-covered': 'Over-flagged', 'below-target': 'Above limit', 'on-target': 'Within tolerance' },
  unbounded: 'nothing can be flagged',
  size: 'recall',
  cost: {
    figure: 'recall',
    isSize: false,
    measured: ({ knownOutliers }) => Boolean(knownOutliers),
    aside: ({ caught, knownOutliers }) =>
      knownOutliers ? `${formatCount(caught)} of ${formatCount(knownOutliers)}` : undefined,
  },
  testRow: 'clean test row',
  outcome: 'label',
  anOutcome: 'a label',
  model: 'detector',
  output: 'the score',
  outputHeading: 'Score',
};
