import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import type { Draft, FileRef } from '#shared/bridge';
import type { Job } from '#shared/session';
import { ask } from '../ask';
import { canonical } from './fingerprint';
import { useMessages } from './messages';

/** The analysis being edited. It is replaced, never mutated, so a run can keep the settings that it ran with. */
export const useDraft = defineStore('draft', () => {
  const current = shallowRef<Draft>();
  const savedAs = ref('');
  /** Counts the analyses opened: whatever belongs to one is dropped when this moves. */
  const edition = ref(0);

  const settings = computed<Settings>(() => current.value?.settings ?? { task: 'regression' });
  const analysis = computed(() => withDefaults(settings.value));
  const job = computed<Job<FileRef> | undefined>(() => {
    if (!current.value) return undefined;
    const { file, ...rest } = current.value;
    return rest;
  });
  const unsaved = computed(() => !!current.value && canonical(job.value) !== savedAs.value);

  function open(draft: Draft, recovered = false): void {
    current.value = draft;
    savedAs.value = recovered ? '' : canonical(job.value);
    edition.value++;
  }

  function revise(change: Partial<Draft>): void {
    if (current.value) current.value = { ...current.value, ...change };
  }

  /** Each key replaces the setting of that name; undefined restores its default. */
  function change(patch: Partial<Settings>): void {
    revise({ settings: JSON.parse(JSON.stringify({ ...settings.value, ...patch })) });
  }

  async function save(saveAs: boolean, dataSha256?: string): Promise<void> {
    if (!current.value) return;
    const messages = useMessages();
    const draft = { ...current.value, dataSha256: dataSha256 ?? current.value.dataSha256 };
    const file = messages.valueOrShow(await ask('saveAnalysis', { draft, saveAs }));
    if (!file) return;
    revise({ file, dataSha256: draft.dataSha256 });
    savedAs.value = canonical({ ...draft, file: undefined });
    messages.announce(`Saved ${file.name}.`);
  }

  watch(
    () => (unsaved.value ? current.value! : null),
    (draft) => ask('keepDraft', { draft }),
  );

  return { current, edition, settings, analysis, job, unsaved, open, revise, change, save };
});
