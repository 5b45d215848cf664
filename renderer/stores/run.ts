import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { conflictsOf } from '#shared/analysis/compatibility';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import { CANCELLED, type Problem } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { Job } from '#shared/session';
import { TASKS } from '#shared/specs/catalogue';
import { fieldsOf } from '#shared/specs/option';
import type { Options, Values } from '#shared/specs/spec';
import { useCompare } from './compare';
import { useDraft } from './draft';
import { canonical, fingerprint, withoutHashes } from './fingerprint';
import { problemToShow, useMessages } from './messages';
import { useTable } from './table';
import { useWork } from './work';

/** A change of these starts from the scores that the session keeps, so it is run without being asked for. */
const QUICK: (keyof Settings)[] = [
  'alpha',
  'tolerance',
  'calibrationConfidence',
  'balance',
  'balanceOn',
  'smallGroups',
  'minLevelRows',
];

/** Equal for two jobs that differ only in what is quick to change: those settings, and the task's own quick options. */
function slowPart(job: Job<FileRef>): string {
  const { adds } = TASKS[job.settings.task];
  const blanks = (options?: Options): Values =>
    Object.fromEntries(fieldsOf(options).flatMap(({ key, quick }) => (quick ? [[key, undefined]] : [])));
  const method = { ...withDefaults(job.settings).method, ...blanks(adds.method) };
  return fingerprint({ ...job, settings: { ...job.settings, ...blanks(adds.settings), method } }, QUICK);
}

type Ending = 'ran' | 'refused' | 'abandoned';

export const useRun = defineStore('run', () => {
  const draft = useDraft();
  const table = useTable();
  const last = shallowRef<{ job: Job<FileRef>; result: RunResult }>();
  const failed = shallowRef<{ fingerprint: string; problem?: Problem }>();
  const underWay = shallowRef<{ fingerprint: string; done: Promise<Ending> }>();
  /** The workers were replaced: the figures on show still hold, but their rows and report need another run. */
  const lost = ref(false);

  const wanted = computed(() => (draft.job ? fingerprint(draft.job) : ''));
  const result = computed(() => last.value?.result);
  const running = computed(() => !!underWay.value);
  /** The settings in hand are the ones being run. */
  const runningThese = computed(() => underWay.value?.fingerprint === wanted.value);
  const settingsChanged = computed(() => !!last.value && fingerprint(last.value.job) !== wanted.value);
  /** The hash of the data behind the results, while that file is the draft's. */
  const ranOn = computed(() =>
    last.value?.job.data.handle === draft.current?.data.handle ? result.value?.summary.data.sha256 : undefined,
  );
  const dataChanged = computed(
    () =>
      !settingsChanged.value &&
      !!ranOn.value &&
      !!table.info &&
      table.differsFrom(last.value!.job, last.value!.result.summary.data),
  );
  const stale = computed(() => settingsChanged.value || dataChanged.value);
  const problem = computed(() => (failed.value?.fingerprint === wanted.value ? failed.value.problem : undefined));
  const runnable = computed(() => !!draft.job && !conflictsOf(draft.settings).length);
  const dueByItself = computed(
    () =>
      settingsChanged.value &&
      runnable.value &&
      !running.value &&
      failed.value?.fingerprint !== wanted.value &&
      slowPart(last.value!.job) === slowPart(draft.job!),
  );

  async function perform(job: Job<FileRef>): Promise<Ending> {
    const { edition } = draft;
    failed.value = undefined;
    const outcome = await useWork().perform('Running', 'run', job);
    if (edition !== draft.edition) return 'abandoned';
    const cancelled = !outcome.ok && outcome.problem.code === CANCELLED.code;
    // A run reads the file as it is now, so it may be the first to meet an edit, and even be refused for it.
    if (outcome.ok) await table.catchUp(job, outcome.value.summary.data);
    else if (!cancelled && !table.problem) await table.read();
    if (edition !== draft.edition) return 'abandoned';
    underWay.value = undefined;
    if (!outcome.ok) {
      failed.value = { fingerprint: fingerprint(job), problem: problemToShow(outcome) };
      return cancelled ? 'abandoned' : 'refused';
    }
    last.value = { job, result: outcome.value };
    lost.value = false;
    useCompare().record(job, outcome.value);
    return 'ran';
  }

  /** Runs the settings in hand, after any other run that is under way. Whether it gave a result. */
  async function run(): Promise<boolean> {
    while (underWay.value && !runningThese.value) {
      useMessages().announce('These settings will be run next.');
      if ((await underWay.value.done) === 'abandoned') return false;
    }
    if (!runnable.value) return false;
    underWay.value ??= { fingerprint: wanted.value, done: perform(draft.job!) };
    return (await underWay.value.done) === 'ran';
  }

  /** Takes the draft back to an earlier run: by default, the one on show. */
  function restore(job: Job<FileRef> = last.value!.job): void {
    draft.useData(job.data);
    // A run's own joins hold no hashes until the analysis is saved.
    const isJoinedAlike = canonical(withoutHashes(job.join)) === canonical(withoutHashes(draft.current?.join));
    draft.revise({
      newData: job.newData,
      ...(!isJoinedAlike && { join: job.join }),
      settings: { ...job.settings, report: draft.settings.report },
    });
  }

  watch(dueByItself, (due) => due && run());
  watch(
    () => draft.edition,
    () => {
      last.value = failed.value = underWay.value = undefined;
      lost.value = false;
    },
    { flush: 'sync' },
  );

  return { last, result, running, runningThese, lost, ranOn, dataChanged, stale, problem, run, restore };
});
