import type { Range } from './figures';
import type { GroupName } from './group-key';

/** One period of one series. */
export interface PeriodFigures {
  period: string;
  testRows: number;
  covered: number;
  ci: Range | null;
  /** The natural logarithm of the e-value, from this period and all before it. Null if nothing is promised. */
  logEvidence: number | null;
}

/** The coverage at which a series' own rows would raise the alarm four times in five. Null if none would. */
export interface Detectable {
  /** Had it held in every period. */
  throughout: number | null;
  /** Had it held in the latest `RECENT_PERIODS` only. */
  lately: number | null;
}

export const RECENT_PERIODS = 3;

/** Everyone or one level, period by period. */
export interface Series extends GroupName {
  /** The first period in which the evidence reached the limit. */
  alarm: string | null;
  periods: PeriodFigures[];
  detectable: Detectable;
}

/** What holds for all series together. */
export interface Monitored {
  periods: string[];
  /** How many series there are, and how many of them raised the alarm. Both count withheld ones. */
  series: number;
  alarms: number;
  /** The `logEvidence` that raises the alarm. Null if nothing is promised, so that none can be raised. */
  logLimit: number | null;
  /** Audited rows with no date, which are in no period. */
  undated: number;
  /** Dated rows of the cohort that have no outcome yet, and the first period that holds one. */
  awaited: number;
  firstAwaited: string | null;
  /** The last audited period before that one. */
  completeUpTo: string | null;
}
