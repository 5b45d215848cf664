import type { AnalysisFile, ReportOptions } from '#shared/analysis/schema';
import type { RunResult } from '#shared/results/plots';
import type { RowPage } from '#shared/results/rows';

export interface ReportInput {
  /** After `withhold`. */
  result: RunResult;
  options: ReportOptions;
  date: Date;
  /** As the user wrote it, with file names in place of paths. */
  analysisFile: AnalysisFile;
  /** Missed or flagged rows; shown only with `includeRows`. */
  rows?: RowPage;
}
