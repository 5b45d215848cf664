import { defineStore } from 'pinia';
import { ref, shallowRef, watch } from 'vue';
import type { FileRef } from '#shared/bridge';
import { CANCELLED, type Fix, type Problem } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import type { Job } from '#shared/session';
import { useDraft } from './draft';
import { fingerprint, hashesOf } from './fingerprint';
import { useTable } from './table';
import { useWork } from './work';

export interface ComparedRun {
  number: number;
  fingerprint: string;
  job: Job<FileRef>;
  summary: Summary;
  seconds: number;
}

/** Every different run of this analysis, oldest first. */
export const useCompare = defineStore('compare', () => {
  const draft = useDraft();
  const runs = shallowRef<ComparedRun[]>([]);
  const refusals = shallowRef<{ label: string; problem: Problem }[]>([]);
  const trying = ref(false);

  function has(job: Job<FileRef>): boolean {
    return runs.value.some((run) => run.fingerprint === fingerprint(job));
  }

  // A repeat is served from the session's cache, so the first time is the one worth showing.
  function record(job: Job<FileRef>, { summary, seconds }: RunResult): void {
    const number = (runs.value.at(-1)?.number ?? 0) + 1;
    // Runs on what a file held before an edit can't be had again, and their figures are no match for the new ones.
    const now = hashesOf(job, summary.data);
    runs.value = runs.value.filter((run) =>
      [...hashesOf(run.job, run.summary.data)].every(([handle, sha256]) => (now.get(handle) ?? sha256) === sha256),
    );
    if (!has(job)) runs.value = [...runs.value, { number, fingerprint: fingerprint(job), job, summary, seconds }];
  }

  async function tryOut(base: Job<FileRef>, trials: Fix[]): Promise<void> {
    const { edition } = draft;
    if (trying.value) return;
    trying.value = true;
    refusals.value = [];
    for (const [i, { label, settings }] of trials.entries()) {
      const job = { ...base, settings: { ...base.settings, ...settings } };
      if (has(job)) continue;
      const outcome = await useWork().perform(`${label} (${i + 1} of ${trials.length})`, 'tryOut', job);
      if (edition !== draft.edition || (!outcome.ok && outcome.problem.code === CANCELLED.code)) break;
      if (outcome.ok) {
        record(job, outcome.value);
        await useTable().catchUp(job, outcome.value.summary.data);
      } else refusals.value = [...refusals.value, { label, problem: outcome.problem }];
    }
    trying.value = false;
  }

  watch(
    () => draft.edition,
    () => {
      runs.value = [];
      refusals.value = [];
    },
    { flush: 'sync' },
  );

  return { runs, refusals, trying, record, tryOut };
});
