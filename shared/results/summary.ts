import type { Analysis } from '../analysis/schema';
import type { Notice } from '../table-info';
import type { WarningWords } from '../wording/words';
import type { ChallengerAudit, Comparison } from './comparisons';
import type { Drift, HiddenGroup, Needs, Race, Slice, Stability, SurrogateFigures } from './diagnostics';
import type { Audit, GroupFigures } from './figures';
import type { GroupName } from './group-key';
import type { JoinedSource } from './joins';
import type { Monitored, Series } from './monitoring';
import type { Profile } from './profile';
import type { Alternative, CutoffRule, Gap, Strictest } from './risk';

export interface Warning extends WarningWords {
  code: string;
}

export interface RowCounts {
  read: number;
  /** Removed by `filter`, before anything else. */
  filtered: number;
  excluded: number;
  train: number;
  calibration: number;
  test: number;
  /** Rows of `newData`, or of a file that a saved calibration was applied to. */
  new: number;
}

export interface Source {
  file: string;
  sha256: string;
  rows: number;
  notices: Notice[];
  /** If several files were stacked: each of them. `sha256` is then the hash of their hashes. */
  parts?: Source[];
  joins?: JoinedSource[];
}

/** How the file's rows became the cohort. */
export interface Flow {
  filters: { condition: string; removed: number }[];
  exclusions: { reason: string; rows: number }[];
  /** Everyone first, then each level. `missing` is the share missing of each of `missingColumns`. */
  groups: (GroupName & { rows: number; excluded: number[]; missing: number[] })[];
  /** The features with the most missing values. */
  missingColumns: string[];
  /** With a `unit`: calibration and the audit count one row of each. */
  units?: { train: number; calibration: number; test: number };
}

/** A saved calibration, as its card and the report describe it. */
export interface CalibrationInfo {
  savedAt: string;
  appVersion: string;
  data: Source;
  analysis: Analysis;
  calibrationRows: number;
  /** The columns that a new file must have. */
  columns: string[];
  /** It holds values of training rows, so it is as confidential as the data. */
  holdsRows: boolean;
}

export interface NewRowFigures {
  rows: number;
  /** Rows that could not be answered, for want of a supplied output. */
  unanswered: number;
  unbounded: number;
  /** Rows with a note: an unseen category or group, say. */
  noted: number;
  /** Rows whose outcome is in the file, audited or not. */
  withOutcome?: number;
  /** Rows with a number far outside anything that the calibration saw, and the columns that hold those. */
  farOutside?: { rows: number; columns: string[] };
  meanWidth?: number | null;
  meanSetSize?: number | null;
  flagged?: number;
  /** Each level's rows, and for outliers how many are flagged. */
  groups: (GroupName & { rows: number; flagged?: number })[];
}

/** `summary.json`: all that the report and the screens say of a run. It holds no person's row. */
export interface Summary extends Audit {
  version: 1;
  appVersion: string;
  /** With every default and automatic choice filled in. */
  analysis: Analysis;
  data: Source;
  newData?: Source;
  /** Present when a saved calibration was applied; the file's rows with an outcome are then the test rows. */
  applied?: CalibrationInfo;
  /** With `applied`: the file that held the calibration. */
  calibrationFile?: Pick<Source, 'file' | 'sha256'>;
  rows: RowCounts;
  flow: Flow;
  classes?: string[];
  /** The same rows under `balance: none`. */
  pooled: Audit;
  /** Groups whose figures `minCell` hides; they are absent from every other list. */
  withheld?: Pick<GroupFigures, keyof GroupName | 'kind'>[];
  /** When u is not `none`: the mean width or set size of the same model without it. */
  sizeWithoutU?: number | null;
  /** Coverage by fifth of width or by set size, and by fifth of the prediction. */
  adaptivity: { bySize: Slice[]; byPrediction: Slice[] };
  /** Under `strictest`: the level that set everyone's threshold, and those too small to have a say. */
  strictest?: Strictest;
  /** For a risk score: how rows are flagged, the gaps between groups, and what other cut-offs would have done. */
  cutoffRules?: CutoffRule[];
  gaps?: Gap[];
  alternatives?: Alternative[];
  /** With `challengers`: the audit of each, and its paired tests against the model. */
  challengers?: ChallengerAudit[];
  comparisons?: Comparison[];
  profile?: Profile;
  hiddenGroups: HiddenGroup[];
  drift: Drift[];
  needs: Needs;
  stability?: Stability;
  /** Under `monitor`: everyone and each level, period by period; and what holds for them all. */
  monitoring?: Series[];
  monitored?: Monitored;
  race?: Race;
  surrogate?: SurrogateFigures;
  newRows?: NewRowFigures;
  /** How many different runs and seeds were looked at on this file before this one was reported. */
  tried: { runs: number; seeds: number };
  warnings: Warning[];
}
