import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { conflictsOf } from '#shared/analysis/compatibility';
import type { Problem } from '#shared/problem';
import type { Plan } from '#shared/results/plan';
import { useDraft } from './draft';
import { fingerprint } from './fingerprint';
import { problemToShow } from './messages';
import { useNavigation } from './navigation';
import { useTable } from './table';
import { useWork } from './work';

const SETTLE_MS = 200;

/** What a run would have to work with. It is kept up to date while the Method step shows it. */
export const usePlan = defineStore('plan', () => {
  const draft = useDraft();
  const navigation = useNavigation();
  const table = useTable();
  const latest = shallowRef<Plan>();
  const failure = shallowRef<Problem>();
  const madeFor = ref('');

  const wanted = computed(() =>
    draft.job
      ? `${fingerprint(draft.job)} ${table.info?.sha256} ${table.info?.joins?.map(({ read }) => read?.sha256)}`
      : '',
  );
  const fresh = computed(() => madeFor.value === wanted.value);
  const problem = computed(() => (fresh.value ? failure.value : undefined));
  const due = computed(
    () =>
      navigation.step === 'method' &&
      !fresh.value &&
      !!table.info &&
      !table.problem &&
      !conflictsOf(draft.settings).length,
  );
  let timer: number | undefined;

  async function make(): Promise<void> {
    if (!due.value || !draft.job) return;
    const asked = wanted.value;
    const outcome = await useWork().perform('Counting rows', 'plan', draft.job);
    if (asked !== wanted.value) return;
    madeFor.value = asked;
    latest.value = outcome.ok ? outcome.value : undefined;
    failure.value = problemToShow(outcome);
    // The file was edited since it was read.
    if (outcome.ok && outcome.value.rows.read !== table.info?.rows) await table.read();
  }

  watch([wanted, due], () => {
    clearTimeout(timer);
    timer = window.setTimeout(make, latest.value ? SETTLE_MS : 0);
  });
  watch(
    () => draft.edition,
    () => {
      latest.value = undefined;
      madeFor.value = '';
    },
  );

  return { latest, fresh, due, problem };
});
