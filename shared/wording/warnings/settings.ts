import { formatName } from '../../format';
import { SUPPLIED_CAVEAT } from '../guarantee';
import type { WarningCatalogue } from '../words';

/** What the settings alone assume or void. */
export const SETTING_WARNINGS = {
  'filter-on-target': ({ target }: { target: string }) => ({
    serious: true,
    message: `The filter selects rows by their outcome, "${formatName(target)}". The results hold only for rows whose outcome turns out to meet it, which can't be known when a new row is answered.`,
  }),
  'ordered-split': ({ column }: { column: string }) => ({
    message: `The rows are split in order of "${formatName(column)}". That shows how the calibration ages, and voids the guarantee: later rows need not be like earlier ones.`,
  }),
  'fold-column': ({ column }: { column: string }) => ({
    message: `The folds come from "${formatName(column)}". CV+ needs random, equal folds, so its guarantee does not hold.`,
  }),
  'supplied-model': () => ({ message: SUPPLIED_CAVEAT }),
} satisfies WarningCatalogue;
