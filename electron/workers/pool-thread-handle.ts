import { Worker } from 'node:worker_threads';
import type { Problem } from '#shared/problem';
import type { Offer, Reply } from './pool-protocol';
import threadPath from './pool-thread?modulePath';

const OUT_OF_MEMORY: Problem = {
  code: 'out-of-memory',
  message: 'A worker ran out of memory.',
  remedy: 'Close other programs, or use fewer rows, features or trees, and run it again.',
};

const DIED: Problem = {
  code: 'worker-died',
  message: 'A worker stopped before it had finished.',
  remedy: 'Your settings are kept: run it again.',
};

export interface ThreadHandle {
  /** Starts the thread ahead of its first offer. */
  start(): void;
  offer(offer: Offer): Promise<Reply>;
  close(): Promise<unknown>;
}

interface Waiting {
  resolve(reply: Reply): void;
  reject(bug: unknown): void;
}

/** The pool's hold on one thread. The thread starts at its first offer, and is replaced at the next offer if it dies. */
export function threadHandle(): ThreadHandle {
  let worker: Worker | undefined;
  const waiting: Waiting[] = [];

  function newWorker(): Worker {
    // Tasks work in typed arrays; a small young generation keeps each thread's footprint low.
    const started = new Worker(threadPath, { resourceLimits: { maxYoungGenerationSizeMb: 6 } });
    let failure: NodeJS.ErrnoException | undefined;
    started.on('message', (reply: Reply) => waiting.shift()?.resolve(reply));
    started.on('error', (error: NodeJS.ErrnoException) => (failure = error));
    started.on('exit', () => {
      worker = undefined;
      for (const { resolve, reject } of waiting.splice(0)) {
        if (failure && failure.code !== 'ERR_WORKER_OUT_OF_MEMORY') reject(failure);
        else resolve({ ok: false, problem: failure ? OUT_OF_MEMORY : DIED });
      }
    });
    return started;
  }

  return {
    start: () => void (worker ??= newWorker()),
    offer: (offer) =>
      new Promise((resolve, reject) => {
        (worker ??= newWorker()).postMessage(offer);
        waiting.push({ resolve, reject });
      }),
    close: async () => worker?.terminate(),
  };
}
