import { defineStore } from 'pinia';
import { computed } from 'vue';
import type { FileRef } from '#shared/bridge';
import { askDropped } from '../ask';
import { useDraft } from './draft';
import { useOpening } from './opening';
import { useTable } from './table';

/** The files whose columns are added to the draft's table. */
export const useJoins = defineStore('joins', () => {
  const draft = useDraft();
  const table = useTable();
  const opening = useOpening();

  const all = computed(() => draft.current?.join ?? []);

  /** It has no key yet: reading it gives a guess. */
  function add(data: FileRef): void {
    draft.revise({ join: [...all.value, { data, on: [] }] });
  }

  async function choose(): Promise<void> {
    const data = await opening.chooseTable();
    if (data) add(data);
  }

  /** What is no table is opened, as it would be if dropped anywhere else. */
  async function addDropped(files: File[]): Promise<void> {
    for (const dropped of await Promise.all(files.map(askDropped))) {
      if (!dropped.ok || dropped.value.kind !== 'table') return opening.take(dropped);
      add(dropped.value.file);
    }
  }

  function remove(index: number): void {
    const left = all.value.toSpliced(index, 1);
    draft.revise({ join: left.length > 0 ? left : undefined });
  }

  /** Puts another file under the same key. One that had moved is still held to its hash, wherever it is found. */
  async function replace(index: number): Promise<void> {
    const data = await opening.chooseTable();
    if (!data) return;
    const isOriginal = !table.info?.joins?.[index]?.read || data.handle === all.value[index].data.handle;
    draft.changeJoin(index, { data, ...(!isOriginal && { dataSha256: undefined }) });
    await table.read();
  }

  async function chooseForNewRows(index: number): Promise<void> {
    const newData = await opening.chooseTable();
    if (newData) draft.changeJoin(index, { newData });
  }

  return { all, addDropped, choose, remove, replace, chooseForNewRows };
});
