import type { GroupName } from './group-key';

/** One thing that is said of every group: a number's mean, or the share of rows with one level. */
export interface Characteristic {
  column: string;
  isOutcome: boolean;
  kind: 'mean' | 'share';
  /** Absent for a mean, and for an outcome that is yes or no. */
  level?: string;
}

export interface Described {
  /** The rows that have a value; for a share, those that have the level. */
  rows: number;
  /** The mean, or the share of the group's rows. */
  value: number | null;
  standardDeviation?: number | null;
  /** For a share, the rows that have any other level, and not a missing value. */
  otherRows?: number;
}

/** Who the rows are: those that were neither filtered out nor excluded. */
export interface Profile {
  characteristics: Characteristic[];
  /** How many more features there are than are described. */
  otherFeatures: number;
  /** Everyone first, then each level. `values` follow `characteristics`. */
  groups: (GroupName & { rows: number; values: Described[] })[];
}
