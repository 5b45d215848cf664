import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { ImportOptions } from '#shared/analysis/import';
import type { ReportOptions } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import type { Problem } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { CalibrationInfo } from '#shared/results/summary';
import type { TableInfo } from '#shared/table-info';
import { useDraft } from './draft';
import { problemToShow, useMessages } from './messages';
import { useWork } from './work';

/** A saved calibration, the file that it is applied to, and the result. */
export const useApply = defineStore('apply', () => {
  const work = useWork();
  const calibration = shallowRef<{ file: FileRef; info: CalibrationInfo }>();
  const calibrationProblem = shallowRef<Problem>();
  const data = shallowRef<FileRef>();
  const reading = shallowRef<ImportOptions>();
  /** A workbook as it was read, which gives the sheets to choose from. */
  const workbook = shallowRef<TableInfo>();
  const dataProblem = shallowRef<Problem>();
  const last = shallowRef<{ calibration: FileRef; data: FileRef; import?: ImportOptions; result: RunResult }>();
  const report = shallowRef<ReportOptions>({});
  const lost = ref(false);
  /** Counts the requests: an answer to any but the latest is dropped. */
  let turns = 0;

  const result = computed(() => last.value?.result);

  async function applyTo(file: FileRef, options?: ImportOptions): Promise<void> {
    if (file !== data.value) workbook.value = undefined;
    data.value = file;
    reading.value = options;
    if (!calibration.value) return;
    const request = { calibration: calibration.value.file, data: file, import: options };
    const turn = ++turns;
    const outcome = await work.perform(`Applying to ${file.name}`, 'apply', request);
    if (turn !== turns) return;
    dataProblem.value = problemToShow(outcome);
    if (outcome.ok) {
      last.value = { ...request, result: outcome.value };
      lost.value = false;
    } else if (dataProblem.value) {
      // The results of the file before would pass for those of this one.
      last.value = undefined;
    } else if (last.value) {
      // Cancelled: back to the file whose results are on show.
      data.value = last.value.data;
      reading.value = last.value.import;
      workbook.value = undefined;
    }
    if ((outcome.ok || dataProblem.value) && /\.xls[xm]$/i.test(file.name)) {
      const read = await work.perform(`Reading ${file.name}`, 'inspect', { data: file, import: options });
      if (turn === turns) workbook.value = read.ok ? read.value.table : undefined;
    }
  }

  function hold(opened: { file: FileRef; info: CalibrationInfo }): void {
    calibration.value = opened;
    turns++;
    report.value = opened.info.analysis.report ?? {};
    data.value = workbook.value = last.value = dataProblem.value = undefined;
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
    data,
    reading,
    workbook,
    dataProblem,
    last,
    result,
    report,
    lost,
    applyTo,
    open,
    saveLatestRun,
  };
});
