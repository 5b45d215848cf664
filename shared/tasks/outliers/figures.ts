import type { Figures, OutlierFigures } from '../../results/figures';
import { type Declarations, figure, optional, percent, tally } from '../../results/rests-on';

export const OUTLIER_FIGURES = {
  falseAlarms: tally(optional('testRows'), 'False alarms', 'Clean test rows that were flagged.'),
  falseAlarmRate: figure('testRows'),
  knownOutliers: tally(optional('knownOutliers'), 'Known outliers', 'Test rows labelled as outliers.'),
  caught: tally(optional('knownOutliers'), 'Caught', 'Known outliers that were flagged.'),
  recall: percent(optional('knownOutliers'), 'Recall', 'The share of known outliers that were flagged.'),
  recallCi: percent(optional('knownOutliers'), '95% CI', 'The exact confidence interval of the recall.'),
  // It uses the share of outliers among all of the group's rows, bounded or not.
  precision: percent(
    optional('testRows', 'unbounded', 'knownOutliers'),
    'Precision',
    "The share of flags that would be real, at the whole file's share of outliers.",
  ),
} satisfies Declarations<OutlierFigures>;

/** A detector that misses most known outliers has failed, whatever its false alarms. */
export function hasLowRecall({ recall }: Figures): boolean {
  return typeof recall === 'number' && recall < 0.5;
}
