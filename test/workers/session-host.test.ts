import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createSessionHost } from '#electron/workers/session-host';
import { attempt, CANCELLED, refuse, valueOf } from '#shared/problem';

const THREAD = new URL('./scripted-thread.js', import.meta.url);

function scriptedHost() {
  const seen = {
    onProgress: vi.fn(),
    onFault: vi.fn(),
    onResultsLost: vi.fn(),
    printPdf: vi.fn((_html: string, signal: AbortSignal) => once(signal, 'abort').then(() => refuse(CANCELLED))),
  };
  const host = createSessionHost({
    ...seen,
    startWorker: (options) => new Worker(THREAD, { ...options, resourceLimits: { maxOldGenerationSizeMb: 32 } }),
  });
  onTestFinished(() => host.close());
  const ask = (behaviour: string) => attempt<unknown>(() => host.call('run', behaviour as never));
  return { ...seen, host, ask, threadId: async () => valueOf(await ask('answer')) };
}

const called = (mock: unknown) => vi.waitFor(() => expect(mock).toHaveBeenCalled(), 60_000);

test.each([
  ['exit', 'worker-died'],
  ['crash', 'worker-died'],
  ['hoard', 'out-of-memory'],
])('a thread that dies (%s) gives a message, and the next call works', async (behaviour, code) => {
  const { ask, threadId, onResultsLost, onFault } = scriptedHost();
  const first = await threadId();
  expect(await ask(behaviour)).toMatchObject({ problem: { code } });
  expect(onResultsLost).toHaveBeenCalledOnce();
  expect(onFault).toHaveBeenCalledOnce();
  expect(JSON.stringify(onFault.mock.calls)).not.toContain('Smith');
  expect(await threadId()).not.toBe(first);
});

test('work that heeds a cancel keeps its thread, even if it had not yet started', async () => {
  const { host, ask, threadId, onResultsLost } = scriptedHost();
  const first = await threadId();
  const answers = Promise.all([ask('heed-cancel'), ask('heed-cancel')]);
  await host.cancel();
  expect(await answers).toMatchObject([{ problem: { code: 'cancelled' } }, { problem: { code: 'cancelled' } }]);
  expect(await threadId()).toBe(first);
  expect(onResultsLost).not.toHaveBeenCalled();
});

test('work that ignores a cancel loses its thread, and a call made meanwhile is answered by the next', async () => {
  const { host, ask, threadId, onProgress, onResultsLost } = scriptedHost();
  const first = await threadId();
  const stuck = ask('ignore-cancel');
  await called(onProgress);
  void host.cancel();
  const later = threadId();
  expect(await stuck).toEqual({ ok: false, problem: CANCELLED });
  expect(await later).not.toBe(first);
  expect(onResultsLost).toHaveBeenCalledOnce();
});

test('a cancel stops a print, and keeps the results', async () => {
  const { host, ask, printPdf, onResultsLost } = scriptedHost();
  const printing = ask('print');
  await called(printPdf);
  await host.cancel();
  expect(await printing).toEqual({ ok: false, problem: CANCELLED });
  expect(onResultsLost).not.toHaveBeenCalled();
});
