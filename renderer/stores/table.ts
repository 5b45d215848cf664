import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Settings } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import { foldName } from '#shared/names';
import type { Problem } from '#shared/problem';
import type { ColumnInfo, ColumnType, TableInfo } from '#shared/table-info';
import { useDraft } from './draft';
import { canonical } from './fingerprint';
import { problemToShow, useMessages } from './messages';
import { useWork } from './work';

/** The settings that suit any table, so a new guess leaves them alone. */
const ABOUT_NO_COLUMN: readonly string[] = ['import', 'alpha', 'tolerance', 'seed', 'report'];

function partOf(settings: Settings, aboutColumns: boolean): Partial<Settings> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => ABOUT_NO_COLUMN.includes(key) !== aboutColumns));
}

/** The draft's table as it was last read. It is read again when the file or the way of reading it changes. */
export const useTable = defineStore('table', () => {
  const draft = useDraft();
  const info = shallowRef<TableInfo>();
  const problem = shallowRef<Problem>();

  const columns = computed(() => info.value?.columns ?? []);
  const byName = computed(() => new Map(columns.value.map((column) => [foldName(column.name), column])));
  const decimal = computed(() => info.value?.dialect.decimal ?? '.');
  const wanted = computed(() => canonical([draft.edition, draft.current?.data.handle, draft.settings.import]));
  /** The settings were chosen for a table with other columns. */
  const mismatched = computed(() => {
    const { target, groups, features = [] } = draft.analysis;
    const named = [...(target ? [target] : []), ...groups.map((group) => group.column), ...features];
    return !!info.value && named.length > 0 && !named.some(column);
  });
  /** The data is not the file that the analysis was saved with. */
  const editedSinceSave = computed(() => {
    const saved = draft.job?.dataSha256;
    return !!saved && !!info.value && saved.toLowerCase() !== info.value.sha256;
  });
  let held = '';
  /** The file that `info` describes, and what it suggests. */
  let source: { handle: string; guess: Settings } | undefined;
  /** The guess that the draft's settings started from, if they did. */
  let adopted: Settings | undefined;

  function column(name: string | undefined): ColumnInfo | undefined {
    return name === undefined ? undefined : byName.value.get(foldName(name));
  }

  function namesOf(...types: ColumnType[]): string[] {
    return columns.value.filter(({ type }) => !types.length || types.includes(type)).map(({ name }) => name);
  }

  /** For a draft just opened on a table's guess, or with no table yet. */
  function hold(inspected?: { table: TableInfo; guess: Settings }, failure?: Problem): void {
    held = wanted.value;
    info.value = inspected?.table;
    problem.value = failure;
    adopted = inspected?.guess;
    source = inspected && { handle: draft.current!.data.handle, guess: inspected.guess };
  }

  function guessAfresh(): void {
    adopted = source!.guess;
    draft.revise({ settings: { ...adopted, ...partOf(draft.settings, false) } });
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
    if (source?.handle === data.handle && info.value?.sha256 !== table.sha256)
      useMessages().announce(`${data.name} has changed, and was read again.`);
    const noColumnLeft = !table.columns.some(({ name }) => column(name));
    info.value = table;
    source = { handle: data.handle, guess };
    draft.noteHash(table.sha256);
    // A guess that fitted another separator or header row is replaced. What the user has chosen never is.
    const onlyGuessed = adopted && canonical(partOf(adopted, true)) === canonical(partOf(draft.settings, true));
    if (noColumnLeft && onlyGuessed && !draft.current.file) guessAfresh();
  }

  /** Reads the table again if a run has found its file to hold something else. */
  async function catchUp(data: FileRef, sha256: string): Promise<void> {
    if (data.handle === draft.current?.data.handle && sha256 !== info.value?.sha256) await read();
  }

  watch(wanted, (now) => now !== held && read());

  return {
    info,
    problem,
    columns,
    decimal,
    mismatched,
    editedSinceSave,
    column,
    namesOf,
    hold,
    guessAfresh,
    read,
    catchUp,
  };
});
