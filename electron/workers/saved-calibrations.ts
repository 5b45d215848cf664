import { columnMeanings, type ImportOptions } from '#shared/analysis/import';
import type { ReportOptions } from '#shared/analysis/schema';
import type { Warning } from '#shared/results/summary';
import { APP_VERSION } from '#shared/version';
import { FROM_CALIBRATION } from '#shared/wording/stored-warning';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { neededColumns } from '../engine/calibration/basis';
import { holdsRows } from '../engine/methods/methods';
import { applyCalibration } from '../engine/pipeline/apply';
import type { Runtime } from '../engine/runtime';
import { readCalibrationFile } from '../io/calibration-file';
import type { SavedCalibration } from '../io/calibration/content';
import { answeredRows } from './answered-rows';
import { auditedRows, type HeldResult } from './held-result';
import { sourceOf, type TableReader } from './table-store';

/** What made a calibration doubtful when it was saved still does when it is used. */
const LASTING = ['leakage', 'repeated-id', 'outside-bounds', 'too-few-calibration-rows', 'small-group', 'low-recall'];

const SAME_DATA: Warning = {
  code: 'same-data',
  serious: true,
  message:
    'This is the file that the calibration was made from. It holds the train and calibration rows, so any audit of it looks better than new rows will.',
};

/** What a calibration's file holds. `report` replaces the run's own options, which can be edited without a rerun. */
export function calibrationToSave(held: HeldResult, report?: ReportOptions): SavedCalibration {
  const asRun = auditedRows(held).evaluation.calibration;
  const calibration = report ? { ...asRun, analysis: { ...asRun.analysis, report } } : asRun;
  const { analysis, sample } = calibration;
  const { data, warnings, tried } = held.result.summary;
  const info = {
    savedAt: new Date().toISOString(),
    appVersion: APP_VERSION,
    data,
    analysis,
    calibrationRows: sample.scores.length,
    columns: neededColumns(calibration),
    holdsRows: holdsRows(analysis),
  };
  const doubts = warnings
    .filter(({ code }) => LASTING.includes(code))
    .map(({ code, message, serious }) => ({ code, message, serious }));
  return { info, calibration, warnings: doubts, tried };
}

export async function applySaved(
  request: { calibration: string; data: string; import?: ImportOptions },
  readTable: TableReader,
  runtime: Runtime,
): Promise<HeldResult> {
  const started = runtime.now();
  const { info, calibration, warnings, tried } = await readCalibrationFile(request.calibration);
  const options = { ...columnMeanings(calibration.analysis.import), ...request.import };
  const loaded = await readTable(request.data, options, runtime, calibration.columns);
  const { findings, plots, evaluation } = await applyCalibration(calibration, loaded.table, runtime);
  // A frozen calibration has no settings left to change.
  const own = findings.warnings.map((warning) => ({ ...wordWarning(warning), fixes: undefined }));
  const earlier = warnings.map((warning) => ({
    ...warning,
    message: FROM_CALIBRATION + warning.message,
  }));
  const summary = {
    version: 1 as const,
    appVersion: APP_VERSION,
    data: sourceOf(loaded),
    applied: info,
    ...findings,
    tried,
    warnings: [...(loaded.sha256 === info.data.sha256 ? [SAME_DATA] : []), ...own, ...earlier],
  };
  return {
    result: { summary, plots, seconds: (runtime.now() - started) / 1000 },
    analysisFile: { version: 1, data: info.data.file, ...calibration.analysis },
    fresh: answeredRows(loaded, evaluation),
    inputs: [request.calibration, request.data],
  };
}
