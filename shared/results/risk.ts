import type { GroupName } from './group-key';

/** A figure with its two-sided 95% interval. The interval is null where it can't be had. */
export interface Estimate {
  value: number;
  ci: [lower: number, upper: number] | null;
}

/** Whether probabilities are true. Every figure is null for a score that is no probability. */
export interface CalibrationFigures {
  meanRisk: number | null;
  brier: Estimate | null;
  /** The Brier score of giving everyone the prevalence. */
  prevalenceBrier: number | null;
  observedOverExpected: Estimate | null;
  /** Null too when there is no finite fit. */
  calibrationIntercept: Estimate | null;
  calibrationSlope: Estimate | null;
}

/** What a cut-off does. Every figure is null without one. Under `both`, flagged means not ruled out. */
export interface CutoffFigures {
  tp: number | null;
  fp: number | null;
  fn: number | null;
  tn: number | null;
  flagRate: Estimate | null;
  sensitivity: Estimate | null;
  specificity: Estimate | null;
  ppv: Estimate | null;
  npv: Estimate | null;
}

export const DECISIONS = ['rule-out', 'refer', 'rule-in'] as const;
export type Decision = (typeof DECISIONS)[number];

/** A group's figures over all of its test rows. */
export interface RiskFigures extends CutoffFigures, CalibrationFigures {
  rows: number;
  events: number;
  prevalence: Estimate | null;
  auc: Estimate | null;
  /** With two cut-offs: the rows and events that get each decision. */
  decisions?: Record<Decision, { rows: number; events: number }>;
  /** With `recalibrate`: the figures of `cp_risk`. */
  recalibrated?: CalibrationFigures;
  /** When rows are lost to follow-up: the risk by the horizon, over all of the group's rows in the file. */
  kaplanMeierRisk?: Estimate | null;
}

export const GAP_METRICS = ['sensitivity', 'specificity', 'ppv', 'npv', 'flagRate'] as const;
export type GapMetric = (typeof GAP_METRICS)[number];

/** A level against its column's reference level. */
export interface Gap extends GroupName {
  reference: string;
  metric: GapMetric;
  /** The level's figure less the reference's, with Newcombe's interval. */
  difference: number;
  ci: [lower: number, upper: number];
  /** Null if the reference's figure is 0. */
  ratio: number | null;
  /** Katz's interval; null if either figure is 0. */
  ratioCi: [lower: number, upper: number] | null;
  pValue: number;
  adjustedPValue: number;
  verdict: 'differs' | 'similar' | 'inconclusive';
}

/** A level, with the calibration rows of the kind that sets a threshold. */
export interface CalibratedLevel extends GroupName {
  calibrationRows: number;
}

/** How the one threshold of `strictest` came about. */
export interface Strictest {
  /** The level whose own threshold was the most cautious; everyone, if the pooled one was. */
  setBy: CalibratedLevel;
  /** The levels with too few calibration rows, which have no guarantee. */
  leftOut: CalibratedLevel[];
}

/** One cut-off, on the file's own scale. */
export interface Cutoff extends CalibratedLevel {
  /** Null when the calibration rows allow none, so that `CutoffRule.otherwise` applies. */
  value: number | null;
  /** The chance that this very cut-off breaks the promise; under `strictest`, the largest in any level that has it. */
  chanceOfFailing: number | null;
}

/** How rows are flagged. There are two rules under `both`: the one that rules out, then the one that rules in. */
export interface CutoffRule {
  /** What it was chosen to keep. Absent for the user's own cut-off. */
  promise?: 'sensitivity' | 'specificity' | 'npv' | 'ppv';
  /** A row is flagged when its score stands so to its cut-off. */
  flaggedWhen: '>=' | '>' | '<=' | '<';
  otherwise: 'everyone' | 'nobody';
  /** One for everyone, or one for each balanced cell. */
  cutoffs: Cutoff[];
  strictest?: Strictest;
}

/** How often a promise was kept on some test rows. */
export interface Kept extends GroupName {
  testRows: number;
  covered: number;
}

/** One way to set cut-offs, tried on the same test rows as the others. Under `both`, the rule-out cut-off. */
export interface Alternative {
  /** `as-given` is the user's own cut-off. */
  balance: 'as-given' | 'none' | 'strictest' | 'groups';
  /** The least and the greatest of its finite cut-offs, on the file's own scale. */
  cutoffs: [least: number, greatest: number] | null;
  /** Under `groups`: the cells whose rows allow no cut-off, so that `CutoffRule.otherwise` applies, and all the cells. */
  withoutCutoff?: [cells: number, of: number];
  rows: number;
  flagged: number;
  events: number;
  missed: number;
  /** The promise, for everyone and in each level. */
  overall: Kept;
  levels: Kept[];
}

/** Test rows with similar scores. */
export interface RiskBin {
  rows: number;
  events: number;
  /** The mean probability; for a score, its mean on the file's own scale. */
  mean: number;
  ci: [lower: number, upper: number];
}

/** What every cut-off would do in one group. */
export interface RiskCurve extends GroupName {
  events: number;
  nonEvents: number;
  /** The events and the non-events that each of the plot's cut-offs flags. */
  tp: number[];
  fp: number[];
  /** Tenths of risk, or each grade of a coarse score; lowest risk first. */
  bins: RiskBin[];
  recalibratedBins?: RiskBin[];
}

export interface RiskPlot {
  /** On the file's own scale, from the one that flags most. Each flags the rows at it and beyond, as `as-given` does. */
  cutoffs: number[];
  /** The probability that each cut-off stands for. Absent for a score. */
  risks?: number[];
  /** Everyone first, then each level. */
  groups: RiskCurve[];
}

/** In what way probabilities are surely untrue. */
export type Miscalibration = 'too-low' | 'too-high' | 'too-extreme' | 'too-flat';

/** Above this share of rows flagged, a cut-off decides next to nothing. */
export const NEARLY_EVERYONE = 0.95;
