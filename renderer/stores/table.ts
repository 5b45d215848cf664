import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { joinKeysOf } from '#shared/analysis/join';
import type { Settings } from '#shared/analysis/schema';
import type { FileRef } from '#shared/bridge';
import { formatList, formatName } from '#shared/format';
import { foldName } from '#shared/names';
import type { Problem } from '#shared/problem';
import type { Source } from '#shared/results/summary';
import type { Job } from '#shared/session';
import { TASKS } from '#shared/specs/catalogue';
import type { ColumnInfo, ColumnType, TableInfo } from '#shared/table-info';
import { useDraft } from './draft';
import { canonical, withoutHashes } from './fingerprint';
import { problemToShow, useMessages } from './messages';
import { useWork } from './work';

/** The settings that suit any table, so a new guess leaves them alone. */
const ABOUT_NO_COLUMN: readonly string[] = ['import', 'alpha', 'tolerance', 'seed', 'report'];

function partOf(settings: Settings, aboutColumns: boolean): Partial<Settings> {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => ABOUT_NO_COLUMN.includes(key) !== aboutColumns));
}

function addedColumns(table: TableInfo | undefined): string {
  return canonical(table?.joins?.flatMap(({ made }) => made?.columns ?? []) ?? []);
}

/** A new task or outcome changes what the analysis is about, so it must not go unnoticed. */
function changeOfGuess(before: Settings, { task, target }: Settings): string | undefined {
  const changes = [
    target !== before.target && `the outcome is now ${target === undefined ? 'unset' : formatName(target)}`,
    task !== before.task && `the task is now “${TASKS[task].label}”`,
  ].filter((change) => change !== false);
  return changes.length > 0 ? `With these columns, ${formatList(changes)}. Check that this is right.` : undefined;
}

/** The draft's table as it was last read. It is read again when the file or the way of reading it changes. */
export const useTable = defineStore('table', () => {
  const draft = useDraft();
  const info = shallowRef<TableInfo>();
  const problem = shallowRef<Problem>();

  const columns = computed(() => info.value?.columns ?? []);
  const byName = computed(() => new Map(columns.value.map((column) => [foldName(column.name), column])));
  const decimal = computed(() => info.value?.dialect.decimal ?? '.');
  const wanted = computed(() =>
    canonical([draft.edition, draft.current?.data.handle, draft.settings.import, withoutHashes(draft.current?.join)]),
  );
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

  /** For a column that was joined on: its join, and its name in that file. */
  function originOf(name: string): { index: number; from: string } | undefined {
    for (const [index, { made }] of (info.value?.joins ?? []).entries()) {
      const from = made?.columns.find(([, own]) => own === name)?.[0];
      if (from !== undefined) return { index, from };
    }
    return undefined;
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
    const { data, join, settings } = draft.current;
    const asked = (held = wanted.value);
    const outcome = await useWork().perform(`Reading ${data.name}`, 'inspect', { data, import: settings.import, join });
    if (asked !== held || asked !== wanted.value) return;
    problem.value = problemToShow(outcome);
    if (!outcome.ok) return;
    const { table, guess } = outcome.value;
    const keyless = table.joins?.findIndex((each) => each.guess?.length) ?? -1;
    // With its key chosen, the table is read again.
    if (keyless >= 0) return draft.changeJoin(keyless, { on: joinKeysOf(table.joins![keyless].guess!) });
    if (source?.handle === data.handle && info.value?.sha256 !== table.sha256)
      useMessages().announce(`${data.name} has changed, and was read again.`);
    const noColumnLeft = !table.columns.some(({ name }) => column(name));
    const joinedAnew = addedColumns(table) !== addedColumns(info.value);
    info.value = table;
    source = { handle: data.handle, guess };
    draft.noteHash(table);
    // A guess that fitted another separator, header row or set of files is replaced. What the user has chosen never is.
    const onlyGuessed = adopted && canonical(partOf(adopted, true)) === canonical(partOf(draft.settings, true));
    if (!(noColumnLeft || joinedAnew) || !onlyGuessed || draft.current.file) return;
    const news = !noColumnLeft && changeOfGuess(draft.settings, guess);
    guessAfresh();
    if (news) useMessages().announce(news);
  }

  /** Whether a run's files held something else than the table's do. It says nothing of a run on other files. */
  function differsFrom(job: Job<FileRef>, { sha256, joins = [] }: Source): boolean {
    if (job.data.handle !== draft.current?.data.handle) return false;
    const isEdited = (joined: { sha256: string }, i: number): boolean =>
      job.join?.[i].data.handle === draft.current?.join?.[i]?.data.handle &&
      joined.sha256 !== info.value?.joins?.[i]?.read?.sha256;
    return sha256 !== info.value?.sha256 || joins.some(isEdited);
  }

  /** Reads the table again if a run has found one of its files to hold something else. */
  async function catchUp(job: Job<FileRef>, found: Source): Promise<void> {
    if (differsFrom(job, found)) await read();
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
    originOf,
    namesOf,
    differsFrom,
    hold,
    guessAfresh,
    read,
    catchUp,
  };
});
