import { formatNumber } from '../../format';
import type { IntervalFigures } from '../../results/figures';
import { amount, type Declarations, figure, type Figure, optional, tally } from '../../results/rests-on';

const ofAllRows = figure('testRows', 'unbounded');

function twoDecimals(value: Figure): string {
  return typeof value === 'number' && Math.abs(value) < 10
    ? value
        .toFixed(2)
        .replace(/^-(?=0\.00)/, '')
        .replace('-', '−')
    : formatNumber(value);
}

export const INTERVAL_FIGURES = {
  bias: amount(
    ofAllRows,
    'Bias',
    'The mean of prediction less outcome. “Biased” marks one that is over a fifth of the RMSE, with 95% confidence.',
  ),
  biasCi: ofAllRows,
  biased: optional('testRows', 'unbounded'),
  rmse: amount(ofAllRows, 'RMSE', 'The root of the mean squared error.'),
  rSquared: {
    ...amount(ofAllRows, 'R²', 'The share of the squared error of the group’s own mean that the model removes.'),
    format: twoDecimals,
  },
  slope: {
    ...amount(ofAllRows, 'Slope', 'Of the outcome on the prediction. Under 1, the predictions are too extreme.'),
    format: twoDecimals,
  },
  absoluteError: amount(ofAllRows, 'Mean absolute error', 'How far a prediction is from its outcome, on average.'),
  ownMeanAbsoluteError: amount(
    ofAllRows,
    'Absolute error, group’s mean',
    'The same when each row gets its group’s own mean.',
  ),
  meanWidth: amount(figure('testRows'), 'Mean width', 'Upper end less lower end.'),
  medianWidth: amount(figure('testRows', 'singleWidths'), 'Median width', 'Half of the intervals are narrower.'),
  widthPercentiles: figure('testRows', 'singleWidths'),
  missedAbove: tally(optional('testRows'), 'Missed above', 'Outcomes over the upper end.'),
  missedBelow: tally(optional('testRows'), 'Missed below', 'Outcomes under the lower end.'),
  winkler: amount(
    figure('testRows'),
    'Winkler score',
    'Width plus a penalty for each miss, by its distance. Lower is better.',
  ),
  mae: amount(figure('testRows'), 'Mean absolute error', 'Over the rows that have a finite interval.'),
  meanPredicted: amount(figure('testRows'), 'Mean predicted', 'The mean of the predictions.'),
  meanObserved: amount(figure('testRows'), 'Mean observed', 'The mean of the true outcomes.'),
  noModelWidth: amount(
    figure('testRows'),
    'Width, no model',
    'The mean width around one prediction for everyone, at the same target and balance.',
  ),
  noModelMae: amount(figure('testRows'), 'Absolute error, one guess', 'The same when everyone gets one prediction.'),
  decisions: optional('testRows', 'decisionSides'),
} satisfies Declarations<IntervalFigures>;
