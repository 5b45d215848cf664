// Stands in for the session's thread: each request names the way in which it is to behave.
import { parentPort, threadId, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';

const cancels = () => Atomics.load(workerData.cancelCount, 0);
const started = () => host.progress({ stage: 'started', share: 0, secondsLeft: null });

const BEHAVIOURS = {
  answer: () => ({ ok: true, value: threadId }),
  print: () => host.printPdf('<p>'),
  exit: () => process.exit(1),
  crash: () => new Promise(() => setImmediate(() => null.Smith)),
  hoard() {
    for (const hoard = []; ;) hoard.push(new Array(10_000).fill(0.5));
  },
  async 'heed-cancel'() {
    const before = cancels();
    await started();
    while (cancels() === before);
    return { ok: false, problem: { code: 'cancelled' } };
  },
  async 'ignore-cancel'() {
    await started();
    for (;;);
  },
};

const host = createBirpc(
  { call: (_name, behaviour) => BEHAVIOURS[behaviour]() },
  {
    post: (message) => parentPort.postMessage(message),
    on: (listener) => parentPort.on('message', listener),
    eventNames: ['progress'],
    timeout: -1,
  },
);
