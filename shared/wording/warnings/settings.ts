import { formatName } from '../../format';
import type { WarningCatalogue } from '../words';

/** What the settings alone assume or void. */
export const SETTING_WARNINGS = {
  'filter-on-target': ({ target }: { target: string }) => ({
    serious: true,
    message: `The filter selects rows by their outcome, "${formatName(target)}". The results hold only for rows whose outcome turns out to meet it, which can't be known when a new row is answered.`,
  }),
} satisfies WarningCatalogue;
