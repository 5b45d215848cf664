import { defineStore } from 'pinia';
import { ref, shallowRef, watch } from 'vue';
import type { ReportOptions } from '#shared/analysis/schema';
import type { ReplyOf } from '#shared/bridge';
import type { Problem } from '#shared/problem';
import { csvStyleOf, type ExportFormat, type ResultSource } from '#shared/session';
import { useApply } from './apply';
import { problemToShow } from './messages';
import { useRun } from './run';
import { useWork } from './work';

export const useExporting = defineStore('exporting', () => {
  /** Undefined until the user ticks or unticks one. */
  const chosen = shallowRef<ExportFormat[]>();
  const csv = ref({ semicolons: false, excel: false });
  const busy = ref(false);
  const written = shallowRef<ReplyOf<'exportResults'>>(null);
  const problem = shallowRef<Problem>();

  /** Someone who hides small groups is not handed every person's row unasked. */
  function formatsFor({ minCell }: ReportOptions): ExportFormat[] {
    return chosen.value ?? (minCell === undefined ? ['pdf', 'csv'] : ['pdf']);
  }

  async function write(of: ResultSource, report: ReportOptions): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    written.value = null;
    const request = { of, report, formats: formatsFor(report), csvStyle: csvStyleOf(csv.value) };
    const outcome = await useWork().perform('Exporting', 'exportResults', request);
    busy.value = false;
    problem.value = problemToShow(outcome);
    if (outcome.ok) written.value = outcome.value;
  }

  watch([() => useRun().result, () => useApply().result], () => {
    written.value = null;
    problem.value = undefined;
  });

  return { chosen, csv, busy, written, problem, formatsFor, write };
});
