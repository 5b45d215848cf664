import type { IntervalFigures } from '../../results/figures';
import { amount, type Declarations, figure, optional, tally } from '../../results/rests-on';

export const INTERVAL_FIGURES = {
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
  mae: amount(figure('testRows'), 'Mean error', 'The mean absolute error of the predictions.'),
  meanPredicted: amount(figure('testRows'), 'Mean predicted', 'The mean of the predictions.'),
  meanObserved: amount(figure('testRows'), 'Mean observed', 'The mean of the true outcomes.'),
  noModelWidth: amount(
    figure('testRows'),
    'Width, no model',
    'The mean width at the same target and balance, with no model.',
  ),
  noModelMae: amount(figure('testRows'), 'Error, no model', 'The same when everyone gets one prediction.'),
  decisions: optional('testRows', 'decisionSides'),
} satisfies Declarations<IntervalFigures>;
