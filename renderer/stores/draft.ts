import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { withDefaults } from '#shared/analysis/complete';
import type { ImportOptions } from '#shared/analysis/import';
import type { Join } from '#shared/analysis/join';
import type { Settings } from '#shared/analysis/schema';
import type { Draft, FileRef } from '#shared/bridge';
import type { Job } from '#shared/session';
import { TASKS } from '#shared/specs/catalogue';
import type { TableInfo } from '#shared/table-info';
import { ask } from '../ask';
import { canonical, withoutHashes } from './fingerprint';
import { useMessages } from './messages';

/** What a save would change. The hash is left out: it is filled in for the user, and is no edit of theirs. */
function contentOf({ data, newData, join, settings }: Draft): string {
  return canonical([data, newData, withoutHashes(join), settings]);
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
    return file ? { ...rest, dataSha256 } : { ...rest, join: withoutHashes(rest.join) };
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

  /** Each key replaces that of one join; undefined takes it away. */
  function changeJoin(index: number, patch: Partial<Join<FileRef>>): void {
    const join = current.value?.join ?? [];
    revise({ join: join.with(index, JSON.parse(JSON.stringify({ ...join[index], ...patch }))) });
  }

  /** How the table is read, or the file of one join. */
  function readingOf(join?: number): ImportOptions | undefined {
    return join === undefined ? settings.value.import : current.value?.join?.[join]?.import;
  }

  function changeReading(options: ImportOptions | undefined, join?: number): void {
    if (join === undefined) change({ import: options });
    else changeJoin(join, { import: options });
  }

  /** Another file takes over the settings. The original one, wherever it is found, is still held to its hash. */
  function useData(data: FileRef): void {
    if (data.handle === current.value?.data.handle) return;
    const isOriginal = original.moved || data.handle === original.data.handle;
    revise({ data, dataSha256: isOriginal ? original.dataSha256 : undefined });
  }

  /** Takes the hash of each file as read, unless a saved analysis holds one: that is how an edit is found out. */
  function noteHash({ sha256, joins }: TableInfo): void {
    if (!current.value) return;
    const { file, dataSha256, join } = current.value;
    const noted = (saved: string | undefined, now: string | undefined): string | undefined =>
      (file && saved) || (now ?? saved);
    revise({
      dataSha256: noted(dataSha256, sha256),
      ...(join && {
        join: join.map((each, i) => ({ ...each, dataSha256: noted(each.dataSha256, joins?.[i]?.read?.sha256) })),
      }),
    });
  }

  /** `ranOn` is the hash of the data behind the results on show, and `joinedHash` gives a joined file's.
   * Only a run, with its warning, accepts an edit. */
  async function save(
    saveAs: boolean,
    ranOn?: string,
    joinedHash?: (file: FileRef) => string | undefined,
  ): Promise<void> {
    if (!current.value) return;
    const messages = useMessages();
    const join = current.value.join?.map((each) => ({
      ...each,
      dataSha256: joinedHash?.(each.data) ?? each.dataSha256,
    }));
    const draft = { ...current.value, dataSha256: ranOn ?? current.value.dataSha256, ...(join && { join }) };
    const file = messages.valueOrShow(await ask('saveAnalysis', { draft, saveAs }));
    if (!file) return;
    // The joins may have been edited while the dialog was open.
    const isUnedited = canonical(withoutHashes(join)) === canonical(withoutHashes(current.value.join));
    revise({ file, dataSha256: draft.dataSha256, ...(join && isUnedited && { join }) });
    original = { ...draft, moved: original.moved && !ranOn };
    savedAs.value = contentOf(draft);
    messages.announce(`Saved ${file.name}.`);
  }

  watch(
    () => (unsaved.value ? current.value! : null),
    (draft) => ask('keepDraft', { draft }),
  );

  return {
    current,
    edition,
    settings,
    analysis,
    task,
    job,
    unsaved,
    open,
    revise,
    change,
    changeJoin,
    readingOf,
    changeReading,
    useData,
    noteHash,
    save,
  };
});
