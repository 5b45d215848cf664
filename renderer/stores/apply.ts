import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { ImportOptions } from '#shared/analysis/import';
import type { LaterFiles } from '#shared/analysis/join';
import type { Monitor } from '#shared/analysis/monitor';
import type { ReportOptions } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import { countOf } from '#shared/format';
import type { Problem } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { CalibrationInfo } from '#shared/results/summary';
import type { Application } from '#shared/session';
import type { TableInfo } from '#shared/table-info';
import type { Fix } from '#shared/wording/words';
import { ask } from '../ask';
import { useDraft } from './draft';
import { problemToShow, useMessages } from './messages';
import { useWork } from './work';

/** A saved calibration, the files that it is applied to, and the result. */
export const useApply = defineStore('apply', () => {
  const work = useWork();
  const calibration = shallowRef<{ file: FileRef; info: CalibrationInfo }>();
  const calibrationProblem = shallowRef<Problem>();
  const files = shallowRef<FileRef[]>([]);
  const monitor = shallowRef<Monitor>();
  /** Those of the rows in hand, to monitor by. */
  const dateColumns = shallowRef<string[]>([]);
  /** For each join that the calibration was made with, the files that take its place. */
  const joined = shallowRef<LaterFiles<FileRef>[]>([]);
  const reading = shallowRef<ImportOptions>();
  /** A workbook as it was read, which gives the sheets to choose from. */
  const workbook = shallowRef<TableInfo>();
  const dataProblem = shallowRef<Problem>();
  const last = shallowRef<Application<FileRef> & { data: FileRef[]; result: RunResult }>();
  const report = shallowRef<ReportOptions>({});
  const lost = ref(false);
  /** Counts the requests: an answer to any but the latest is dropped. */
  let turns = 0;

  const result = computed(() => last.value?.result);

  /** What to call the files together. */
  const dataName = computed(() => (files.value.length > 1 ? `${files.value.length} files` : files.value[0]?.name));

  async function findDateColumns(turn: number): Promise<void> {
    const page = await ask('rows', { source: 'applied', query: { start: 0, count: 0 } });
    if (turn === turns && page.ok)
      dateColumns.value = page.value.columns.filter(({ type }) => type === 'date').map(({ name }) => name);
  }

  async function applyTo(given: FileRef | FileRef[], options?: ImportOptions): Promise<void> {
    const data = Array.isArray(given) ? given : [given];
    const [file] = data;
    if (data !== files.value) workbook.value = undefined;
    files.value = data;
    reading.value = options;
    if (!calibration.value) return;
    const request = {
      calibration: calibration.value.file,
      data,
      import: options,
      join: joined.value,
      monitor: monitor.value ?? null,
    };
    const turn = ++turns;
    const outcome = await work.perform(`Applying to ${dataName.value}`, 'apply', request);
    if (turn !== turns) return;
    dataProblem.value = problemToShow(outcome);
    if (outcome.ok) {
      last.value = { ...request, result: outcome.value };
      lost.value = false;
      if (outcome.value.summary.newRows?.withOutcome) void findDateColumns(turn);
      else dateColumns.value = [];
    } else if (dataProblem.value) {
      // The results of the file before would pass for those of this one.
      last.value = undefined;
    } else if (last.value) {
      // Cancelled: back to the file whose results are on show.
      files.value = last.value.data;
      joined.value = last.value.join ?? [];
      monitor.value = last.value.monitor ?? undefined;
      reading.value = last.value.import;
      workbook.value = undefined;
    }
    if ((outcome.ok || dataProblem.value) && data.length === 1 && /\.xls[xm]$/i.test(file.name)) {
      const read = await work.perform(`Reading ${file.name}`, 'inspect', { data: file, import: options });
      if (turn === turns) workbook.value = read.ok ? read.value.table : undefined;
    }
  }

  /** Asks for tables, to take the place of those in hand or to go under them. */
  async function chooseFiles(add = false): Promise<void> {
    const chosen = useMessages().valueOrShow(await ask('chooseTables', null)) ?? [];
    if (chosen.length > 0) await (add ? applyTo([...files.value, ...chosen], reading.value) : applyTo(chosen));
  }

  async function joinWith(index: number, given: LaterFiles<FileRef>): Promise<void> {
    joined.value = joined.value.with(index, given);
    if (files.value.length > 0) await applyTo(files.value, reading.value);
  }

  /** Reads the new rows, or the files of one join, as a fix says. */
  function mend({ settings, join }: Fix): Promise<void> {
    if (join === undefined) return applyTo(files.value, { ...reading.value, ...settings.import });
    const given = joined.value[join];
    return joinWith(join, { ...given, import: { ...given.import, ...settings.import } });
  }

  async function monitorBy(chosen: Monitor | undefined): Promise<void> {
    monitor.value = chosen;
    if (files.value.length > 0) await applyTo(files.value, reading.value);
  }

  /** Saves a new calibration, and leaves the one in hand with its results. Gives the problem, if there is one. */
  async function recalibrate(from: string): Promise<Problem | undefined> {
    const outcome = await work.perform('Recalibrating', 'recalibrate', { from });
    if (outcome.ok && outcome.value) {
      const { file, info } = outcome.value;
      useMessages().announce(
        `Saved ${file.name}, calibrated on ${countOf(info.calibrationRows, 'row')}. Open it for the rows still to come.`,
      );
    }
    return problemToShow(outcome);
  }

  function hold(opened: { file: FileRef; info: CalibrationInfo }): void {
    calibration.value = opened;
    turns++;
    report.value = opened.info.analysis.report ?? {};
    monitor.value = opened.info.analysis.monitor;
    files.value = [];
    joined.value = (opened.info.data.joins ?? []).map(() => ({ data: [] }));
    dateColumns.value = [];
    workbook.value = last.value = dataProblem.value = undefined;
  }

  /** Whether it could be read. */
  async function open(file: FileRef): Promise<boolean> {
    const outcome = await work.perform(`Reading ${file.name}`, 'openCalibration', { calibration: file });
    calibrationProblem.value = problemToShow(outcome);
    if (outcome.ok) hold({ file, info: outcome.value });
    return outcome.ok;
  }

  async function saveLatestRun(): Promise<void> {
    const request = { report: useDraft().settings.report ?? {} };
    const outcome = await work.perform('Saving the calibration', 'saveCalibration', request);
    calibrationProblem.value = problemToShow(outcome);
    if (!outcome.ok || !outcome.value) return;
    hold(outcome.value);
    useMessages().announce(`Saved ${outcome.value.file.name}.`);
  }

  return {
    calibration,
    calibrationProblem,
    files,
    dataName,
    monitor,
    dateColumns,
    reading,
    workbook,
    dataProblem,
    last,
    result,
    report,
    lost,
    applyTo,
    chooseFiles,
    monitorBy,
    joined,
    joinWith,
    mend,
    recalibrate,
    open,
    saveLatestRun,
  };
});
