import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { ImportOptions } from '#shared/analysis/import';
import type { FileRef, Opened, StartInfo } from '#shared/bridge';
import type { Outcome, Problem } from '#shared/problem';
import { ask, askDropped } from '../ask';
import { runAndShow } from '../frame/actions';
import { useApply } from './apply';
import { useDraft } from './draft';
import { problemToShow, useMessages } from './messages';
import { useNavigation } from './navigation';
import { useTable } from './table';
import { useWork } from './work';

type OpenedAnalysis = Extract<Opened, { kind: 'analysis' }>;

function movedProblem(file: FileRef, key: string): Problem {
  return { code: 'moved', message: `${file.name} is no longer where it was.`, remedy: 'Locate it to carry on.', key };
}

/** Takes in whatever is opened. The analysis in hand is replaced only by one that could be read. */
export const useOpening = defineStore('opening', () => {
  const draft = useDraft();
  const table = useTable();
  const apply = useApply();
  const messages = useMessages();
  const navigation = useNavigation();
  const start = shallowRef<StartInfo>();
  const recovered = shallowRef<OpenedAnalysis>();
  const unreadable = shallowRef<{ file: FileRef; reading?: ImportOptions; problem: Problem }>();

  /** Only one unsaved draft is kept, so one that awaits recovery is asked about like the one in hand. */
  async function mayLeave(): Promise<boolean> {
    if (recovered.value) await ask('keepDraft', { draft: recovered.value.draft });
    const leave = !(draft.unsaved || recovered.value) || !!messages.valueOrShow(await ask('confirmLeave', null));
    if (leave) unreadable.value = recovered.value = undefined;
    return leave;
  }

  async function openTable(file: FileRef, reading?: ImportOptions): Promise<void> {
    const outcome = await useWork().perform(`Reading ${file.name}`, 'inspect', { data: file, import: reading });
    const problem = problemToShow(outcome);
    if (problem) {
      unreadable.value = { file, reading, problem };
      navigation.go('start');
    } else if (outcome.ok && (await mayLeave())) {
      const { table: info, guess } = outcome.value;
      draft.open({ data: file, dataSha256: info.sha256, settings: { ...guess, import: reading ?? guess.import } });
      table.hold(outcome.value);
      navigation.go('data');
    }
  }

  async function openAnalysis(opened: OpenedAnalysis, runAtOnce = false): Promise<void> {
    const wasRecovered = opened === recovered.value;
    if (wasRecovered) recovered.value = undefined;
    const { file } = opened.draft;
    const asked = draft.unsaved || !!recovered.value;
    if (!(await mayLeave())) return;
    // The answer may have been to save into this very file, after it was read.
    if (asked && file) {
      const again = messages.valueOrShow(await ask('openRecent', { file }));
      if (again?.kind === 'analysis') opened = again;
    }
    const moved = opened.moved.includes('data');
    draft.open(opened.draft, { recovered: wasRecovered, moved });
    table.hold(undefined, moved ? movedProblem(opened.draft.data, 'data') : undefined);
    if (!table.problem) await table.read();
    if (!table.info || opened.moved.length || table.info.joins?.some(({ problem }) => problem)) navigation.go('data');
    else if (runAtOnce) await runAndShow();
    else navigation.go('method');
  }

  async function take(outcome: Outcome<Opened | null>, runAtOnce = false): Promise<void> {
    const opened = messages.valueOrShow(outcome);
    if (!opened) return;
    if (opened.kind === 'analysis') return openAnalysis(opened, runAtOnce);
    if (opened.kind === 'table') {
      const toApply = navigation.step === 'apply' && apply.calibration;
      return toApply ? apply.applyTo(opened.file) : openTable(opened.file);
    }
    navigation.go('apply');
    if (opened.kind === 'calibration') await apply.open(opened.file);
    else if (await apply.open(opened.calibration)) await apply.applyTo(opened.data);
  }

  /** Several tables dropped on Apply are stacked. Anywhere else, the first file is opened. */
  async function takeDropped(dropped: File[]): Promise<void> {
    const stacks = navigation.step === 'apply' && apply.calibration;
    const outcomes = await Promise.all((stacks ? dropped : dropped.slice(0, 1)).map(askDropped));
    const tables = outcomes.flatMap((each) => (each.ok && each.value.kind === 'table' ? each.value.file : []));
    if (stacks && tables.length === outcomes.length) await apply.applyTo(tables);
    else await take(outcomes.find((each) => !each.ok || each.value.kind !== 'table') ?? outcomes[0]);
  }

  async function choose(accept: 'any' | 'table' | 'calibration'): Promise<void> {
    await take(await ask('chooseFile', { accept }));
  }

  /** Asks for a table that the caller will use itself. */
  async function chooseTable(): Promise<FileRef | undefined> {
    const opened = messages.valueOrShow(await ask('chooseFile', { accept: 'table' }));
    return opened?.kind === 'table' ? opened.file : undefined;
  }

  /** Puts another file under the settings in hand, or finds the one that has moved. */
  async function replaceData(): Promise<void> {
    const data = await chooseTable();
    if (!data) return;
    draft.useData(data);
    await table.read();
  }

  async function refresh(): Promise<void> {
    const outcome = await ask('start', null);
    if (outcome.ok) start.value = outcome.value;
  }

  async function launch(): Promise<void> {
    start.value = messages.valueOrShow(await ask('start', null));
    if (start.value?.recovered?.kind === 'analysis') recovered.value = start.value.recovered;
    if (start.value?.opened) await take(start.value.opened);
  }

  async function discardRecovered(): Promise<void> {
    recovered.value = undefined;
    await ask('keepDraft', { draft: null });
  }

  return {
    start,
    recovered,
    unreadable,
    openTable,
    openAnalysis,
    take,
    takeDropped,
    choose,
    chooseTable,
    replaceData,
    refresh,
    launch,
    discardRecovered,
  };
});
