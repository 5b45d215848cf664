import { columnMeanings } from '#shared/analysis/import';
import type { ReportOptions } from '#shared/analysis/schema';
import { formatList, formatName } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import type { Application } from '#shared/session';
import { APP_VERSION } from '#shared/version';
import { FROM_CALIBRATION } from '#shared/wording/stored-warning';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { neededColumns } from '../engine/calibration/basis';
import { holdsRows } from '../engine/methods/methods';
import { underMonitor } from '../engine/monitoring/monitor';
import { applyCalibration } from '../engine/pipeline/apply';
import type { Runtime } from '../engine/runtime';
import type { SavedCalibration } from '../io/calibration/content';
import { readIdentifiedCalibration } from '../io/calibration/file';
import type { LoadedTable } from '../io/table/loaded-table';
import { answeredRows } from './answered-rows';
import { auditedRows, type HeldResult } from './held-result';
import { joinWarnings, mindingJoins, skippedJoinWarnings } from './join-findings';
import { asWritten, laterJoins } from './joins';
import { readStack } from './read-stack';
import type { Workbench } from './run-job';
import { sourceOf } from './table-store';

/** What made a calibration doubtful when it was saved still does when it is used. */
const LASTING = [
  'leakage',
  'repeated-id',
  'outside-bounds',
  'too-few-calibration-rows',
  'small-group',
  'level-left-out',
  'low-recall',
  'runs-backwards',
  'lost-to-follow-up',
  'several-non-events',
  'miscalibrated',
  'cutoff-decides-nothing',
];

function sameData(reused: LoadedTable[], { parts }: LoadedTable): Warning {
  const names = formatList(
    reused.map(({ table }) => formatName(table.file)),
    3,
  );
  const message = parts
    ? `The calibration was made from rows of ${names}, so any audit of those looks better than new rows will.`
    : 'This is the file that the calibration was made from. It holds the train and calibration rows, so any audit of it looks better than new rows will.';
  return { code: 'same-data', serious: true, message };
}

export function lastingDoubts(warnings: Warning[]): Warning[] {
  return warnings
    .filter(({ code }) => LASTING.includes(code))
    .map(({ code, message, serious }) => ({ code, message, serious }));
}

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
  return { info, calibration, warnings: lastingDoubts(warnings), tried };
}

export async function applySaved(
  request: Application<string>,
  { readTable, joiner }: Pick<Workbench, 'readTable' | 'joiner'>,
  runtime: Runtime,
): Promise<HeldResult> {
  const started = runtime.now();
  const { saved, ...calibrationFile } = await readIdentifiedCalibration(request.calibration);
  const { info, warnings, tried } = saved;
  const { monitor = info.analysis.monitor } = request;
  const calibration = underMonitor(saved.calibration, monitor ?? undefined);
  const options = { ...columnMeanings(calibration.analysis.import), ...request.import };
  const paths = [request.data].flat();
  const stack = await readStack(paths, calibration, (path) => readTable(path, options, runtime, calibration.columns));
  const joins = laterJoins(info.data.joins, request.join);
  const loaded = await joiner.joinLater(stack, joins, calibration.columns, runtime);
  const calibratedOn = (info.data.parts ?? [info.data]).map(({ sha256 }) => sha256);
  const reused = (loaded.parts ?? [loaded]).filter(({ sha256 }) => calibratedOn.includes(sha256));
  const { findings, plots, evaluation } = await mindingJoins(
    loaded,
    () => applyCalibration(calibration, loaded.table, runtime),
    { joins: info.data.joins, needed: info.columns },
  );
  const { grouping } = evaluation.batch;
  // A frozen calibration has no settings left to change.
  const own = findings.warnings.map((warning) => ({ ...wordWarning(warning), fixes: undefined }));
  const earlier = warnings.map((warning) => ({
    ...warning,
    message: FROM_CALIBRATION + warning.message,
  }));
  const summary = {
    version: 1 as const,
    appVersion: APP_VERSION,
    data: sourceOf(loaded, grouping),
    applied: info,
    calibrationFile,
    ...findings,
    tried,
    warnings: [
      ...(reused.length > 0 ? [sameData(reused, loaded)] : []),
      ...joinWarnings(loaded, grouping),
      ...skippedJoinWarnings(loaded, joins, calibration.analysis.target),
      ...own,
      ...earlier,
    ],
  };
  return {
    result: { summary, plots, seconds: (runtime.now() - started) / 1000 },
    analysisFile: { version: 1, data: info.data.file, join: info.data.joins?.map(asWritten), ...info.analysis },
    fresh: answeredRows(loaded, evaluation),
    saved,
    inputs: [request.calibration, ...paths, ...joins.flatMap((join) => join.paths)],
  };
}
