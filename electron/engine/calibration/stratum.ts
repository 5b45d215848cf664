import type { Rows } from '../stats/rows';

/** The calibration rows that share one threshold. */
export interface Stratum {
  /** Places in the sample. */
  members: Rows;
  /** Absent under overlapping balance, whose thresholds are not order statistics. */
  rank?: number;
  /** +∞ when the members are too few. */
  threshold: number;
  /** The members are enough, and yet no finite threshold keeps the promise. It may not borrow the pooled one. */
  isUnattainable?: boolean;
}

/** Gives the threshold that some calibration rows set. */
export type ThresholdRule = (members: Rows) => Stratum;
