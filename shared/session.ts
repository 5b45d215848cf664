import type { ImportOptions } from './analysis/import';
import type { Join, LaterFiles } from './analysis/join';
import type { Monitor } from './analysis/monitor';
import type { ReportOptions, Settings } from './analysis/schema';
import type { PersonAnswer, PersonField, PersonValue } from './results/person';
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
  join?: Join<File>[];
  settings: Settings;
}

/** A saved calibration, and what to apply it to. */
export interface Application<File> {
  calibration: File;
  /** Several tables are stacked, by the names of their columns. */
  data: File | File[];
  /** One for each join that the calibration was made with. */
  join?: LaterFiles<File>[];
  import?: ImportOptions;
  /** In place of the calibration's own; null for none. */
  monitor?: Monitor | null;
}

/** The latest run, or the latest use of a saved calibration. */
export type ResultSource = 'run' | 'applied';

export const EXPORT_FORMATS = ['pdf', 'html', 'csv', 'xlsx'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const CSV_STYLES = ['comma', 'semicolon', 'excel-comma', 'excel-semicolon'] as const;
export type CsvStyle = (typeof CSV_STYLES)[number];

export function csvStyleOf({ semicolons, excel }: { semicolons?: boolean; excel?: boolean }): CsvStyle {
  return `${excel ? 'excel-' : ''}${semicolons ? 'semicolon' : 'comma'}`;
}

export interface Exported {
  /** The names of the results written to the folder. */
  files: string[];
  /** What to know before passing the folder on. */
  cautions: string[];
}

export interface Progress {
  stage: string;
  /** Of this stage, from 0 to 1. */
  share: number;
  secondsLeft: number | null;
}

/** What is asked of the tables and results that the workers hold. The app and the command share it. */
export interface Session<File> {
  /** Reads a table, and guesses from its names and values what to do with it. */
  inspect(request: {
    data: File;
    import?: ImportOptions;
    join?: Join<File>[];
  }): Promise<{ table: TableInfo; guess: Settings }>;
  plan(job: Job<File>): Promise<Plan>;
  /** A run that fails leaves the one before it in place. */
  run(job: Job<File>): Promise<RunResult>;
  /** Runs for comparison only: the latest run stays the one that is shown and exported. */
  tryOut(job: Job<File>): Promise<RunResult>;
  openCalibration(request: { calibration: File }): Promise<CalibrationInfo>;
  /** A table that is refused leaves no applied result, or the one before would be exported in its place. */
  apply(request: Application<File>): Promise<RunResult>;
  personFields(request: { calibration: File }): Promise<PersonField[]>;
  /** Answers for one row, whose values are in the order of `personFields`. It keeps none, and replaces no result. */
  answerPerson(request: { calibration: File; values: PersonValue[] }): Promise<PersonAnswer>;
  rows(request: { source: RowSource; query: RowQuery }): Promise<RowPage>;
  /** `row` is `cp_row`. */
  rowDetail(request: { source: RowSource; row: number }): Promise<RowDetail>;
  band(request: { of: ResultSource; column: string | null }): Promise<BandPlot>;
  reportHtml(request: { of: ResultSource; report: ReportOptions }): Promise<string>;
}

/** The calls that write. The renderer reaches them only through a dialog. */
export interface SessionOutput {
  /** `report` is the options as they stand now: changing them needs no new run. */
  saveCalibration(request: { path: string; report?: ReportOptions; inputs?: string[] }): Promise<CalibrationInfo>;
  /** Saves the applied calibration anew, with thresholds from the monitored periods since `from`. With no `path`, only checks that it can. */
  recalibrate(request: { from: string; path?: string; inputs?: string[] }): Promise<CalibrationInfo>;
  /** The names of the files that an export would write. */
  exportNames(request: { of: ResultSource; formats: ExportFormat[] }): Promise<string[]>;
  /** Writes all of the files or none, never over a table that was read or one of `inputs`. */
  exportResults(request: {
    of: ResultSource;
    folder: string;
    formats: ExportFormat[];
    csvStyle: CsvStyle;
    report: ReportOptions;
    inputs?: string[];
    /** Where to save the calibration, as one of those files. */
    calibration?: string;
  }): Promise<Exported & { calibration?: CalibrationInfo }>;
}
