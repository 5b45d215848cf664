import { countOf } from '../../format';
import { quotedNames } from '../quoted';
import type { WarningCatalogue } from '../words';

type Count = { rows: number };
type Columns = { columns: string[] };

/** Where a new table departs from the one that was calibrated. */
export const NEW_ROW_WARNINGS = {
  'outside-cohort': ({ rows }: Count) => ({
    serious: true,
    message: `${countOf(rows, 'new row does', 'new rows do')} not meet the filter that defined the cohort. Such rows are answered with a note, have no guarantee, and are not audited.`,
  }),
  'filter-unchecked': ({ columns }: Columns) => ({
    message: `The cohort was filtered on ${quotedNames(columns)}, which the new file lacks. The guarantee is only for rows that meet that filter.`,
  }),
  'far-outside': ({ columns }: Columns) => ({
    message: `Some new rows hold values of ${quotedNames(columns)} far outside anything that the calibration saw. They carry a note, and the guarantee is not for rows like them.`,
  }),
  'filter-period': ({ columns }: Columns) => ({
    message: `The filter on ${quotedNames(columns)} is taken to have chosen the period to calibrate on, so rows from after that period are not held to it.`,
  }),
  'unanswered-rows': ({ rows }: Count) => ({
    message: `${countOf(rows, 'new row lacks', 'new rows lack')} a supplied value, and got no answer.`,
  }),
  'unbounded-rows': ({ rows }: Count) => ({
    message: `${countOf(rows, 'new row has', 'new rows have')} no finite threshold, for want of calibration rows in the same group.`,
  }),
  'unseen-levels': ({ columns }: Columns) => ({
    message: `The new rows hold values of ${quotedNames(columns)} that the calibration never saw. Those rows carry a note.`,
  }),
} satisfies WarningCatalogue;
