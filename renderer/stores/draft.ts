import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import type { Draft, FileRef } from '#shared/bridge';
import type { Job } from '#shared/session';
import { TASKS } from '#shared/specs/catalogue';
import { ask } from '../ask';
import { canonical } from './fingerprint';
import { useMessages } from './messages';

/** What a save would change. The hash is left out: it is filled in for the user, and is no edit of theirs. */
function contentOf({ data, newData, settings }: Draft): string {
  return canonical([data, newData, settings]);
}

/** The analysis being edited. It is replaced, never mutated, so a run can keep the settings that it ran with. */
export const useDraft = defineStore('draft', () => {
  const current = shallowRef<Draft>();
  const savedAs = ref('');
  /** Counts the analyses opened: whatever belongs to one is dropped when this moves. */
  const edition = ref(0);
  /** The data when the analysis was opened or saved. While it has `moved`, any file may be meant for it. */
  let original: Pick<Draft, 'data' | 'dataSha256'> & { moved?: boolean };

  const settings = computed<Settings>(() => current.value?.settings ?? { task: 'regression' });
  const analysis = computed(() => withDefaults(settings.value));
  const task = computed(() => TASKS[settings.value.task]);
  const job = computed<Job<FileRef> | undefined>(() => {
    if (!current.value) return undefined;
    const { file, dataSha256, ...rest } = current.value;
    // A run warns that the data has changed since the analysis was saved, which needs a save.
    return file ? { ...rest, dataSha256 } : rest;
  });
  const unsaved = computed(() => !!current.value && contentOf(current.value) !== savedAs.value);

  function open(draft: Draft, { recovered = false, moved = false } = {}): void {
    current.value = draft;
    original = { ...draft, moved };
    savedAs.value = recovered ? '' : contentOf(draft);
    edition.value++;
  }

  function revise(change: Partial<Draft>): void {
    if (current.value) current.value = { ...current.value, ...change };
  }

  /** Each key replaces the setting of that name; undefined restores its default. */
  function change(patch: Partial<Settings>): void {
    revise({ settings: JSON.parse(JSON.stringify({ ...settings.value, ...patch })) });
  }

  /** Another file takes over the settings. The original one, wherever it is found, is still held to its hash. */
  function useData(data: FileRef): void {
    if (data.handle === current.value?.data.handle) return;
    const isOriginal = original.moved || data.handle === original.data.handle;
    revise({ data, dataSha256: isOriginal ? original.dataSha256 : undefined });
  }

  /** Takes the hash of the table as read, unless a saved analysis holds one: that is how an edit is found out. */
  function noteHash(dataSha256: string): void {
    if (!current.value?.file || !current.value.dataSha256) revise({ dataSha256 });
  }

  /** `ranOn` is the hash of the data behind the results on show. Only a run, with its warning, accepts an edit. */
  async function save(saveAs: boolean, ranOn?: string): Promise<void> {
    if (!current.value) return;
    const messages = useMessages();
    const draft = { ...current.value, dataSha256: ranOn ?? current.value.dataSha256 };
    const file = messages.valueOrShow(await ask('saveAnalysis', { draft, saveAs }));
    if (!file) return;
    revise({ file, dataSha256: draft.dataSha256 });
    original = { ...draft, moved: original.moved && !ranOn };
    savedAs.value = contentOf(draft);
    messages.announce(`Saved ${file.name}.`);
  }

  watch(
    () => (unsaved.value ? current.value! : null),
    (draft) => ask('keepDraft', { draft }),
  );

  return { current, edition, settings, analysis, task, job, unsaved, open, revise, change, useData, noteHash, save };
});
