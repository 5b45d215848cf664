import type { Slice } from './diagnostics';
import type { GroupName } from './group-key';
import type { RiskPlot } from './risk';
import type { Summary } from './summary';

/** Test rows along one column. Bins hold equal numbers of rows; for a category, a bin is a level. */
export interface BandPlot {
  /** The column's name, or null for the prediction. */
  column: string | null;
  axis: 'number' | 'date' | 'category';
  /** Means over each bin. `x` is the level's index for a category; the ends are absent outside regression. */
  bins: (Slice & { x: number; lower?: number; upper?: number; prediction?: number; observed?: number })[];
  /** A seeded sample of single rows, for the screen only. */
  points: { row: number; x: number; y: number; lower: number; upper: number; covered: boolean }[];
  /** Those in the bins. */
  rows: number;
  /** The rows with no value of a number or a date. For a category they are a level like any other. */
  missing?: Slice;
  /** Of too many levels, those that have no bin. */
  omitted?: { levels: number; weakest: Pick<Slice, 'coverage' | 'testRows'> };
}

/** Whether u knows anything: the absolute residual against u, on the scale that was fitted. */
export interface DifficultyPlot {
  bins: { u: number; meanResidual: number; rows: number }[];
  /** For the screen only. */
  points: { u: number; residual: number }[];
  /** Spearman's. */
  correlation: number;
  rows: number;
}

/** Outlier scores in equal bins; the outer bins also hold everything beyond them. */
export interface ScorePlot {
  edges: number[];
  series: { name: 'calibration' | 'clean' | 'known-outliers' | 'new'; counts: number[] }[];
  /**
   * The finite thresholds: one labelled `Everyone`, or one for each cell. Under false discovery control each batch
   * that has flags has its own.
   */
  thresholds: (GroupName & { value: number; batch?: 'test' | 'new' })[];
}

/** For everyone, then each level: the mean outcome and prediction in bins of the prediction, which all of them share. */
export type AgreementPlot = (GroupName & {
  bins: { bin: number; rows: number; predicted: number; observed: number }[];
})[];

export interface Plots {
  agreement?: AgreementPlot;
  band?: BandPlot;
  difficulty?: DifficultyPlot;
  scores?: ScorePlot;
  risk?: RiskPlot;
}

export interface RunResult {
  summary: Summary;
  plots: Plots;
  seconds: number;
}
