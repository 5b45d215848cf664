import { parentPort } from 'node:worker_threads';
import { attempt } from '#shared/problem';
import { serialRuntime } from '../engine/runtime';
import { releaseMemory } from './garbage';
import { claim, machine, type Offer, type Reply } from './pool-protocol';
import { PARALLEL_TASKS } from './tasks';

let lastTask = '';

async function answer({ task, input, index, claims, shares, cancelCount, cancelsAtStart }: Offer): Promise<Reply> {
  if (!claim(claims, index)) return null;
  // As between stages, the last kind of task's scratch arrays are garbage.
  if (task !== lastTask) releaseMemory();
  lastTask = task;
  const known = PARALLEL_TASKS.find(({ name }) => name === task);
  if (!known) throw new Error(`The task "${task}" is not listed in tasks.ts`);
  const runtime = serialRuntime({
    ...machine(cancelCount, cancelsAtStart),
    progress: (_, share) => (shares[index] = Math.max(shares[index], share)),
  });
  return attempt(() => known.run(input as never, runtime));
}

/** Shared memory is freed only once every thread that was handed it has let go. */
const idle = setTimeout(releaseMemory, 100);

// One at a time, in order. A bug is left to end the thread, which the pool reports.
let turn = Promise.resolve();
parentPort?.on('message', (offer: Offer) => {
  turn = turn.then(async () => {
    parentPort?.postMessage(await answer(offer));
    idle.refresh();
  });
});
