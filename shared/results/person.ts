import type { Range } from './figures';
import type { GroupPair } from './group-key';
import type { Cell, RowDetail } from './rows';
import type { Warning } from './summary';

/** One input of a saved calibration, as a form asks for it. */
export interface PersonField {
  name: string;
  type: 'number' | 'date' | 'category';
  /** The values to choose from, for a category or a number that names a group. */
  levels?: string[];
  /** The 5th and 95th percentiles of a number among the rows that the calibration saw. */
  usual?: Range;
  /** There is no answer without it. */
  required: boolean;
}

/** A field's value: a number, a level, or a date in milliseconds since 1970. Null is unknown. */
export type PersonValue = number | string | null;

export interface PersonAnswer {
  /** The `cp_…` columns, as a file of this one row would get them. */
  results: Record<string, Cell>;
  /** The person's level of each group column. Empty if there is no answer. */
  pairs: GroupPair[];
  /** The thresholds that gave the answer. */
  thresholds: RowDetail['thresholds'];
  /** The fields whose value is far outside anything that the calibration saw. */
  far: string[];
  /** Whether the row is one of those that the guarantee is about. */
  isInCohort: boolean;
  /** The doubts that were saved with the calibration, and those of its thresholds. */
  warnings: Warning[];
}
