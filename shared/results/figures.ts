import type { GroupName } from './group-key';
import type { RiskFigures } from './risk';

export type Verdict =
  'uncalibrated' | 'no-test-rows' | 'under-covered' | 'below-target' | 'on-target' | 'inconclusive' | 'no-promise';

export type Range = [lower: number, upper: number];

/** The audit of one set of test rows. A figure that needs rows is null when there are none. */
export interface Figures extends Partial<IntervalFigures>, Partial<SetFigures>, Partial<OutlierFigures> {
  /** Test rows with a finite threshold; for outliers, the clean ones. */
  testRows: number;
  /** Test rows with an infinite threshold: covered for free, so left out of every other figure. */
  unbounded: number;
  covered: number;
  coverage: number | null;
  /** Two-sided 95% Clopper–Pearson. */
  ci: Range | null;
  pValue: number | null;
  verdict: Verdict;
  /** Its own calibration rows. */
  calibrationRows: number;
  /** Beside an inconclusive verdict: about how many more test rows would tell. */
  moreTestRows?: number;
  /** For a risk score: its figures over all of the test rows, and not only those that the promise is about. */
  risk?: RiskFigures;
  /** With two cut-offs: the audit of the second promise, that few non-events are ruled in. */
  ruleIn?: Figures & Partial<Pick<GroupFigures, 'adjustedPValue' | 'guaranteed'>>;
}

/** A bias is large when it is over this share of the RMSE. */
export const TELLING_BIAS = 0.2;

/** The predictions themselves, over all of a group's test rows, with a finite threshold or not. */
export interface AccuracyFigures {
  /** The mean of prediction − outcome, and its 95% t interval. */
  bias: number | null;
  biasCi: Range | null;
  /** Set when the bias is surely more than a fifth of the RMSE. */
  biased?: true;
  rmse: number | null;
  /** One less the squared error over that of the group's own mean. */
  rSquared: number | null;
  /** Of the outcome on the prediction. */
  slope: number | null;
  /** The mean absolute error, and that of the group's own mean. */
  absoluteError: number | null;
  ownMeanAbsoluteError: number | null;
}

export interface IntervalFigures extends AccuracyFigures {
  meanWidth: number | null;
  medianWidth: number | null;
  /** The 5th, 25th, 50th, 75th and 95th percentiles of width. */
  widthPercentiles: number[] | null;
  missedAbove: number;
  missedBelow: number;
  winkler: number | null;
  mae: number | null;
  meanPredicted: number | null;
  meanObserved: number | null;
  /** The same method, balance and target coverage with no model at all. */
  noModelWidth: number | null;
  noModelMae: number | null;
  /** With `decisionThreshold`. */
  decisions: DecisionFigures;
}

export interface DecisionFigures {
  /** Shares of intervals wholly below, across, and wholly at or above the threshold. */
  below: number | null;
  across: number | null;
  above: number | null;
  /** Coverage of rows whose outcome is below, and at or above, the threshold. It has no guarantee. */
  coverageBelow: number | null;
  coverageAbove: number | null;
  rowsBelow: number;
  rowsAbove: number;
}

export interface SetFigures {
  meanSetSize: number | null;
  medianSetSize: number | null;
  /** Rows with a set of 0, 1, 2… classes. */
  setSizes: number[];
  emptyShare: number | null;
  /** With more than two classes, the mean of each class against the rest. */
  auc: number | null;
  /** The mean probability given to each class, and its observed share, in the order of `Summary.classes`. */
  predictedShares: number[] | null;
  observedShares: number[] | null;
  noModelSetSize: number | null;
}

export interface OutlierFigures {
  /** Clean test rows flagged. */
  falseAlarms: number;
  falseAlarmRate: number | null;
  knownOutliers: number;
  caught: number;
  recall: number | null;
  recallCi: Range | null;
  /** At the share of outliers in the whole file, not in the test rows. */
  precision: number | null;
}

export interface GroupFigures extends Figures, GroupName {
  kind: 'level' | 'cell' | 'class';
  /** Holm, over levels and cells; classes are a family of their own. */
  adjustedPValue: number | null;
  /** Whether the balance in force promises coverage to this group. */
  guaranteed: boolean;
}

export interface Audit {
  overall: Figures;
  /** Levels, then cells when there are two columns or more, then classes alone and within each level. */
  groups: GroupFigures[];
}
