import { parentPort, workerData } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { valueOf } from '#shared/problem';
import { survive } from './fault';
import { createPool } from './pool';
import { createSession } from './session';
import type { HostFunctions, SessionThreadData, ThreadFunctions } from './session-protocol';

const { cancelCount } = workerData as SessionThreadData;

const host: BirpcReturn<HostFunctions, ThreadFunctions> = createBirpc<HostFunctions, ThreadFunctions>(
  { call: (name, request) => survive<unknown>(name, () => session[name](request as never), host.fault) },
  {
    post: (message) => parentPort!.postMessage(message),
    on: (listener) => parentPort!.on('message', listener),
    eventNames: ['progress', 'fault'],
    timeout: -1,
  },
);

const pool = createPool({ cancelCount, onProgress: (progress) => void host.progress(progress) });

const session = createSession({
  runtime: () => pool.runtime(),
  printPdf: async (html) => valueOf(await host.printPdf(html)),
});
