import type { AnalysisFile } from '#shared/analysis/schema';
import type { RunResult } from '#shared/results/plots';
import type { SavedCalibration } from '../io/calibration/content';
import type { AnsweredRows } from './answered-rows';

/** A finished run, or a saved calibration applied: all that its screens and exports read. */
export interface HeldResult {
  result: RunResult;
  /** As the user wrote it, with file names only. */
  analysisFile: AnalysisFile;
  test?: AnsweredRows;
  fresh?: AnsweredRows;
  /** The calibration that was applied, as its file holds it. */
  saved?: SavedCalibration;
  /** The files that it was made from, which no export may replace. */
  inputs: string[];
}

/** The rows that were audited. */
export function auditedRows({ test, fresh }: HeldResult): AnsweredRows {
  return (test ?? fresh) as AnsweredRows;
}
