import { basename } from 'node:path';
import { createPinia, disposePinia, setActivePinia } from 'pinia';
import { onTestFinished, vi } from 'vitest';
import { createCalls } from '#electron/main/calls';
import { Drafts } from '#electron/main/drafts';
import { Handles } from '#electron/main/handles';
import { Profile } from '#electron/main/profile';
import { attempt } from '#shared/problem';
import { useApply } from '../../renderer/stores/apply';
import { useCompare } from '../../renderer/stores/compare';
import { useDraft } from '../../renderer/stores/draft';
import { useMessages } from '../../renderer/stores/messages';
import { useOpening } from '../../renderer/stores/opening';
import { useRun } from '../../renderer/stores/run';
import { useTable } from '../../renderer/stores/table';
import { useWork } from '../../renderer/stores/work';
import { newFolder } from './files';
import { serialSession } from './sessions';

vi.mock('electron', () => ({ app: { getVersion: () => 'test' } }));

/** The page's stores over the main process's real calls and a real session. Only the dialogs are scripted. */
export async function launchStores(profileFolder = newFolder()) {
  const session = serialSession();
  const profile = new Profile(profileFolder, (thrown) => {
    throw thrown;
  });
  const paths: string[] = [];
  const answers: ('save' | 'discard' | 'stay')[] = [];
  const asked: string[] = [];
  const context: any = {
    profile,
    handles: new Handles(),
    session: { call: async (name, request) => structuredClone(await session[name](request)) },
    dialogs: {
      openPaths: async () => paths.splice(0, 1).filter(Boolean).flat(),
      savePath: async () => paths.shift(),
      exportFolder: async () => paths.shift(),
      askToSave: async (name) => (asked.push(basename(name)), answers.shift() ?? 'discard'),
    },
  };
  const calls = createCalls(context, new Drafts(context), async () => undefined);
  vi.stubGlobal('window', { setTimeout, equicover: { call: (name, request) => attempt(() => calls[name](request)) } });
  const pinia = createPinia();
  setActivePinia(pinia);
  const [opening, work] = [useOpening(), useWork()];

  /** Waits until the stores have reacted to every change. */
  async function settle() {
    do await new Promise((next) => setTimeout(next, 5));
    while (work.title);
    await profile.written();
  }

  onTestFinished(() => settle().then(() => disposePinia(pinia)));
  await opening.launch();
  return {
    profileFolder,
    opening,
    apply: useApply(),
    draft: useDraft(),
    table: useTable(),
    run: useRun(),
    compare: useCompare(),
    messages: useMessages(),
    /** The answers to the next file dialogs, and to the next questions about saving. */
    paths,
    answers,
    /** The files whose settings the user was asked to save. */
    asked,
    settle,
    async open(path) {
      paths.push(path);
      await opening.choose('any');
      await settle();
    },
  };
}
