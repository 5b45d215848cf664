import { formatValue, NO_FIGURE } from '../../format';
import type { SetFigures } from '../../results/figures';
import { amount, type Declarations, figure, type Figure, optional, percent } from '../../results/rests-on';

export const SET_FIGURES = {
  meanSetSize: amount(figure('testRows'), 'Mean set size', 'Classes in a set.'),
  medianSetSize: {
    ...amount(figure('testRows'), 'Median set size', 'Half of the sets are no larger.'),
    format: formatValue,
  },
  setSizes: optional('testRows'),
  emptyShare: percent(figure('testRows'), 'Empty', 'The share of sets with no class. Each is a miss.'),
  auc: {
    ...amount(
      figure('testRows', 'classRows'),
      'AUC',
      'How well the model ranks the classes: 0.5 is chance, 1 is perfect.',
    ),
    format: (auc: Figure): string => auc?.toFixed(3) ?? NO_FIGURE,
  },
  predictedShares: percent(figure('testRows'), 'Predicted', 'The mean probability given to the rarest class.'),
  observedShares: percent(optional('testRows', 'classCounts'), 'Observed', 'The true share of the rarest class.'),
  noModelSetSize: amount(
    figure('testRows'),
    'Set size, no model',
    'The mean set size at the same target and balance, with no model.',
  ),
} satisfies Declarations<SetFigures>;
