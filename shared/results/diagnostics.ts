import type { Condition, GroupSpec } from '../analysis/schema';
import type { Figures, Range } from './figures';
import type { GroupName } from './group-key';

/** Coverage in one slice of the test rows: a fifth by width, a set size, a stretch of a column. */
export interface Slice {
  label: string;
  testRows: number;
  covered: number;
  coverage: number;
  ci: Range;
}

/** A weak group that nobody named. Exploratory: its figures come from test rows that the search did not see. */
export interface HiddenGroup extends Figures {
  rule: string;
  conditions: Condition[];
  adjustedPValue: number;
  /** The group columns that would set it apart. */
  groups: GroupSpec[];
}

export interface DriftTest {
  /** A feature or group column; or the model's own output or the scores. */
  name: string;
  /** What a reader is shown, where `name`, which scripts rely on, is not plain enough. */
  label?: string;
  of: 'column' | 'output' | 'score';
  /** From 0 to 1: the largest gap between the two distributions (Kolmogorov–Smirnov; total variation for levels). */
  effect: number;
  pValue: number;
  adjustedPValue: number;
  drifted: boolean;
}

export interface Drift {
  /** What was held against the calibration rows. */
  rows: 'test' | 'new';
  tests: DriftTest[];
  /** Nothing was found, but so few rows could hardly show it; `tests` is then empty. */
  tooFewRows?: true;
}

export interface Stability {
  repeats: number;
  /** Everyone first, then each level: the 5th, 25th, 50th, 75th and 95th percentiles of coverage. */
  groups: (GroupName & { mean: number; percentiles: number[] })[];
}

/** The rows that a group needs. */
export interface Needs {
  /** For a finite threshold. */
  leastCalibrationRows: number;
  /** For a threshold whose own coverage is within the tolerance, with probability `confidence`. */
  calibrationRows: number;
  /** For an on-target verdict with probability `confidence`, when coverage is truly on target. */
  testRows: number;
  confidence: number;
}

/** How candidates were compared. */
export interface RaceFacts {
  measure: 'width' | 'widthAndShortfall' | 'logLoss' | 'widthBeforeU' | 'setSize';
  /** The train rows that they were compared on, and whether those were a sample. */
  rows: number;
  isSample: boolean;
  /** The share by which a candidate must lead for it not to be taken for chance. */
  noise: number;
}

/** What `auto` tried on train rows. */
export interface Race {
  /** In words: what was compared, and on which rows. */
  criterion: string;
  /** The facts of `criterion`. Absent when nothing was compared. */
  comparison?: RaceFacts;
  /** Best first. A rule that combines candidates has no figure. */
  candidates: { name: string; figure: number | null }[];
  chosen: string;
}

export interface SurrogateFigures {
  kind: 'direct' | 'pairwise';
  /** Test rows on which teacher and surrogate were compared. */
  rows: number;
  coverage: number | null;
  teacherCoverage: number | null;
  /** Mean width, or mean set size. */
  size: number | null;
  teacherSize: number | null;
  /** Mean absolute gap between the ends; for sets, the share of memberships that differ. */
  error: number | null;
  /** The teacher's time over the surrogate's, as measured; it can be below 1. */
  speedUp: number;
}
