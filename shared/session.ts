import type { ImportOptions } from './analysis/import';
import type { ReportOptions, Settings } from './analysis/schema';
import type { Plan } from './results/plan';
import type { BandPlot, RunResult } from './results/plots';
import type { RowDetail, RowPage, RowQuery, RowSource } from './results/rows';
import type { CalibrationInfo } from './results/summary';
import type { TableInfo } from './table-info';

/** Settings and their tables. `File` is a path in the main process, and a handle in the renderer. */
export interface Job<File> {
  data: File;
  newData?: File;
  dataSha256?: string;
  settings: Settings;
}

/** The latest run, or the latest use of a saved calibration. */
export type ResultSource = 'run' | 'applied';

export type ExportFormat = 'pdf' | 'html' | 'csv';
export type CsvStyle = 'comma' | 'semicolon';

export interface Progress {
  stage: string;
  /** Of this stage, from 0 to 1. */
  share: number;
  secondsLeft: number | null;
}

/** What is asked of the tables and results that the workers hold. The app and the command share it. */
export interface Session<File> {
  /** Reads a table, and guesses from its names and values what to do with it. */
  inspect(request: { data: File; import?: ImportOptions }): Promise<{ table: TableInfo; guess: Settings }>;
  plan(job: Job<File>): Promise<Plan>;
  /** A run that fails leaves the one before it in place. */
  run(job: Job<File>): Promise<RunResult>;
  /** Runs for comparison only: the latest run stays the one that is shown and exported. */
  tryOut(job: Job<File>): Promise<RunResult>;
  openCalibration(request: { calibration: File }): Promise<CalibrationInfo>;
  apply(request: { calibration: File; data: File; import?: ImportOptions }): Promise<RunResult>;
  rows(request: { source: RowSource; query: RowQuery }): Promise<RowPage>;
  /** `row` is `cp_row`. */
  rowDetail(request: { source: RowSource; row: number }): Promise<RowDetail>;
  band(request: { of: ResultSource; column: string | null }): Promise<BandPlot>;
  reportHtml(request: { of: ResultSource; report: ReportOptions }): Promise<string>;
}

/** The calls that write. The renderer reaches them only through a dialog. */
export interface SessionOutput {
  saveCalibration(request: { path: string; inputs?: string[] }): Promise<CalibrationInfo>;
  /** Writes all of the files or none, never over a table that was read or one of `inputs`; returns their paths. */
  exportResults(request: {
    of: ResultSource;
    folder: string;
    formats: ExportFormat[];
    csvStyle: CsvStyle;
    report: ReportOptions;
    inputs?: string[];
  }): Promise<string[]>;
}
