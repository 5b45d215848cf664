import { columnName, count } from '../../analysis/fields';
import { formatName, formatValue } from '../../format';
import { option } from '../option';
import type { MethodSpec } from '../spec';

export const cvPlus = {
  position: 3,
  label: 'CV+',
  sentence: 'Fits one model for each fold, so that the same rows serve to fit and to calibrate.',
  guarantee: 'Coverage is at least 1 − 2α − √(2/n), and about 1 − α in practice. It needs random, equal folds.',
  calibration: 'cross',
  options: {
    folds: option(count(2, 1000).optional(), {
      label: 'Folds',
      absent: '10',
      shown: ({ analysis }) => !analysis.method.foldColumn,
    }),
    foldColumn: option(columnName.optional(), {
      label: 'Folds from a column',
      hint: 'This voids the guarantee.',
      absent: 'None: at random',
      columns: [],
    }),
  },
  defaults: ({ foldColumn }) => (foldColumn ? {} : { folds: 10 }),
  // A surrogate is calibrated on held-out rows, so the folds don't matter to it.
  voids: ({ analysis: { method, surrogate } }) =>
    method.foldColumn && !surrogate
      ? {
          code: 'fold-column',
          reason: `CV+ needs random, equal folds, and these come from the column ${formatName(String(method.foldColumn))}`,
        }
      : undefined,
  promise: (setup) => {
    const share = `${formatValue(Math.max(0, 1 - 2 * setup.analysis.alpha))} − √(2/n)`;
    const whose = setup.balance.byGroup || setup.balance.byClass ? ' their own group or class' : '';
    return `a share of ${setup.task.promise(setup, share)}, where n counts the rows that calibrate${whose}`;
  },
} satisfies MethodSpec;
