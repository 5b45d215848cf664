import { share } from '../../analysis/fields';
import { formula, text } from '../../help/topic';
import { option } from '../option';
import { ON_TARGET } from '../phrases';
import type { MethodSpec } from '../spec';

export const cqr = {
  position: 2,
  label: 'Quantile regression (CQR)',
  sentence: 'Starts from a lower and an upper end for each row, then moves both until enough rows fit between them.',
  guarantee: ON_TARGET,
  calibration: 'held-out',
  ends: true,
  options: {
    lowerTail: option(
      share.optional().describe('The share of α given to the lower end. Default 0.5; an average model learns it.'),
      {
        label: 'Share of misses allowed below',
        hint: 'Under 50% suits an outcome with a long upper tail.',
        absent: '50',
        percent: true,
      },
    ),
  },
  conflicts: [
    {
      keys: ['method', 'model'],
      applies: ({ model }) => model.type === 'predictor' && !model.quantiles,
      message: 'cqr needs quantiles, which the linear and forest models don’t give.',
      remedy: 'Choose boosting, or supplied "lower" and "upper" columns.',
    },
  ],
  help: [
    text('CQR’s ends, lo and hi, are fitted or the file’s own. They can be lopsided, as a skewed outcome needs:'),
    formula('score = max(lo(x) − y, y − hi(x))', 'interval = [lo(x) − q, hi(x) + q]'),
  ],
} satisfies MethodSpec;
