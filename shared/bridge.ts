import type { ReportOptions } from './analysis/schema';
import type { Outcome } from './problem';
import type { CalibrationInfo } from './results/summary';
import type { CsvStyle, Exported, ExportFormat, Job, Progress, ResultSource, Session } from './session';

/** A file as the renderer knows it: only a dialog, a drop, a sample or the recent list gives one. */
export interface FileRef {
  handle: string;
  name: string;
}

/** An analysis being edited. */
export interface Draft extends Job<FileRef> {
  /** Where it is saved, if it ever was. */
  file?: FileRef;
}

export type Opened =
  | { kind: 'table'; file: FileRef }
  | { kind: 'calibration'; file: FileRef }
  /** `moved` lists the tables that are no longer where the analysis says. */
  | { kind: 'analysis'; draft: Draft; moved: ('data' | 'newData')[] }
  /** The sample for applying a saved calibration, and new rows for it. */
  | { kind: 'apply'; calibration: FileRef; data: FileRef };

export interface SampleInfo {
  id: string;
  title: string;
  description: string;
}

export interface StartInfo {
  appVersion: string;
  samples: SampleInfo[];
  recent: (FileRef & { folder: string })[];
  /** Settings that were unsaved when the app last ended unasked. */
  recovered?: Opened;
  /** A file named on the command line. */
  opened?: Outcome<Opened>;
}

/** All that the renderer can ask. A call that shows a dialog answers null when the user backs out. */
export interface Calls extends Session<FileRef> {
  start(request: null): Promise<StartInfo>;
  chooseFile(request: { accept: 'any' | 'table' | 'calibration' }): Promise<Opened | null>;
  /** Empty when the user backs out. */
  chooseTables(request: null): Promise<FileRef[]>;
  openRecent(request: { file: FileRef }): Promise<Opened>;
  openSample(request: { id: string }): Promise<Opened>;
  /** Saves to `draft.file`, or asks where. */
  saveAnalysis(request: { draft: Draft; saveAs: boolean }): Promise<FileRef | null>;
  /** The unsaved draft, or null when there is none: kept against a crash, and asked about on closing. */
  keepDraft(request: { draft: Draft | null }): Promise<null>;
  /** Asks whether to save the kept draft before it is replaced; false means stay. */
  confirmLeave(request: null): Promise<boolean>;
  saveCalibration(request: { report: ReportOptions }): Promise<{ file: FileRef; info: CalibrationInfo } | null>;
  recalibrate(request: { from: string }): Promise<{ file: FileRef; info: CalibrationInfo } | null>;
  exportResults(request: {
    of: ResultSource;
    formats: ExportFormat[];
    csvStyle: CsvStyle;
    report: ReportOptions;
  }): Promise<(Exported & { folder: FileRef }) | null>;
  showFolder(request: { folder: FileRef }): Promise<null>;
  /** `content` is SVG text, or a PNG in base64. */
  saveChart(request: { name: string; format: 'png' | 'svg'; content: string }): Promise<FileRef | null>;
  /** Stops whatever is running; those calls answer with the problem `cancelled`. */
  cancel(request: null): Promise<null>;
}

export type CallName = keyof Calls;
export type RequestOf<Name extends CallName> = Parameters<Calls[Name]>[0];
export type ReplyOf<Name extends CallName> = Awaited<ReturnType<Calls[Name]>>;

export const STEPS = ['start', 'data', 'method', 'coverage', 'results', 'apply', 'compare', 'report'] as const;
export type Step = (typeof STEPS)[number];

export type MenuCommand =
  'open' | 'save' | 'save-as' | 'run' | 'cancel' | 'export' | 'help' | 'next-pane' | 'previous-pane' | `step:${Step}`;

export type AppEvent =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'menu'; command: MenuCommand }
  /** A file that the system, or the menu of recent files, asks the app to open. */
  | { kind: 'opened'; opened: Outcome<Opened> }
  /** The workers died and were replaced: rows and reports need another run. */
  | { kind: 'results-lost' };

/** `window.equicover` */
export interface Bridge<DroppedFile> {
  call<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<Outcome<ReplyOf<Name>>>;
  openDropped(file: DroppedFile): Promise<Outcome<Opened>>;
  onEvent(listener: (event: AppEvent) => void): void;
}

export const CHANNELS = { call: 'equicover:call', drop: 'equicover:drop', event: 'equicover:event' } as const;
