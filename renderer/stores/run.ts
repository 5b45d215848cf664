import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { conflictsOf } from '#shared/analysis/compatibility';
import type { Settings } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import type { Problem } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { Job } from '#shared/session';
import { useCompare } from './compare';
import { useDraft } from './draft';
import { fingerprint } from './fingerprint';
import { problemToShow } from './messages';
import { useWork } from './work';

/** A change of these starts from the scores that the session keeps, so it is run without being asked for. */
const QUICK: (keyof Settings)[] = [
  'alpha',
  'tolerance',
  'calibrationConfidence',
  'balance',
  'balanceOn',
  'smallGroups',
];

export const useRun = defineStore('run', () => {
  const draft = useDraft();
  const last = shallowRef<{ job: Job<FileRef>; result: RunResult }>();
  const failed = shallowRef<{ fingerprint: string; problem?: Problem }>();
  const running = ref(false);
  /** The workers were replaced: the figures on show still hold, but their rows and report need another run. */
  const lost = ref(false);

  const wanted = computed(() => (draft.job ? fingerprint(draft.job) : ''));
  const result = computed(() => last.value?.result);
  const stale = computed(() => !!last.value && fingerprint(last.value.job) !== wanted.value);
  const problem = computed(() => (failed.value?.fingerprint === wanted.value ? failed.value.problem : undefined));
  const runnable = computed(() => !!draft.job && !conflictsOf(draft.settings).length);
  const dueByItself = computed(
    () =>
      stale.value &&
      runnable.value &&
      !running.value &&
      failed.value?.fingerprint !== wanted.value &&
      fingerprint(last.value!.job, QUICK) === fingerprint(draft.job!, QUICK),
  );

  /** Whether it gave a result. */
  async function run(): Promise<boolean> {
    const { job, edition } = draft;
    if (!job || !runnable.value || running.value) return false;
    running.value = true;
    failed.value = undefined;
    const outcome = await useWork().perform('Running', 'run', job);
    if (edition !== draft.edition) return false;
    running.value = false;
    if (outcome.ok) {
      last.value = { job, result: outcome.value };
      lost.value = false;
      useCompare().record(job, outcome.value);
    } else {
      failed.value = { fingerprint: fingerprint(job), problem: problemToShow(outcome) };
    }
    return outcome.ok;
  }

  /** Takes the draft back to an earlier run: by default, the one on show. */
  function restore(job: Job<FileRef> = last.value!.job): void {
    draft.revise({
      data: job.data,
      newData: job.newData,
      settings: { ...job.settings, report: draft.settings.report },
    });
  }

  watch(dueByItself, (due) => due && run());
  watch(
    () => draft.edition,
    () => {
      last.value = failed.value = undefined;
      running.value = lost.value = false;
    },
    { flush: 'sync' },
  );

  return { last, result, running, lost, stale, problem, run, restore };
});
