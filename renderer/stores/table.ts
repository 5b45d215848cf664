import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { foldName } from '#shared/names';
import type { Problem } from '#shared/problem';
import type { ColumnInfo, ColumnType, TableInfo } from '#shared/table-info';
import { useDraft } from './draft';
import { canonical } from './fingerprint';
import { problemToShow } from './messages';
import { useWork } from './work';

/** The draft's table as it was last read. It is read again when the file or the way of reading it changes. */
export const useTable = defineStore('table', () => {
  const draft = useDraft();
  const info = shallowRef<TableInfo>();
  const problem = shallowRef<Problem>();

  const columns = computed(() => info.value?.columns ?? []);
  const byName = computed(() => new Map(columns.value.map((column) => [foldName(column.name), column])));
  const decimal = computed(() => info.value?.dialect.decimal ?? '.');
  const wanted = computed(() => canonical([draft.edition, draft.current?.data.handle, draft.settings.import]));
  let held = '';

  function column(name: string | undefined): ColumnInfo | undefined {
    return name === undefined ? undefined : byName.value.get(foldName(name));
  }

  function namesOf(...types: ColumnType[]): string[] {
    return columns.value.filter(({ type }) => !types.length || types.includes(type)).map(({ name }) => name);
  }

  /** For a draft just opened, whose table has been read already or can't be. */
  function hold(table: TableInfo | undefined, failure?: Problem): void {
    held = wanted.value;
    info.value = table;
    problem.value = failure;
  }

  async function read(): Promise<void> {
    if (!draft.current) return;
    const { data, settings } = draft.current;
    const asked = (held = wanted.value);
    const outcome = await useWork().perform(`Reading ${data.name}`, 'inspect', { data, import: settings.import });
    if (asked !== held) return;
    problem.value = problemToShow(outcome);
    if (!outcome.ok) return;
    const { table, guess } = outcome.value;
    const misread = columns.value.length > 0 && !table.columns.some(({ name }) => column(name));
    info.value = table;
    // Under another separator or header row no column is left, so the roles are guessed afresh.
    if (misread && !draft.current.file) draft.revise({ settings: { ...guess, import: settings.import } });
  }

  watch(wanted, (now) => now !== held && read());

  return { info, problem, columns, decimal, column, namesOf, hold, read };
});
