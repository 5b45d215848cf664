import { parentPort } from 'node:worker_threads';
import { attempt } from '#shared/problem';
import { serialRuntime } from '../engine/runtime';
import { releaseMemory } from './garbage';
import { claim, machineServices, type Offer, type Reply } from './pool-protocol';
import { PARALLEL_TASKS } from './tasks';

let lastTask = '';

async function answer({ task, input, index, claims, shares, cancelCount, cancelsAtStart }: Offer): Promise<Reply> {
  if (!claim(claims, index)) return null;
  // Another kind of task means that a new step has begun, so the scratch arrays of the last one are garbage.
  if (task !== lastTask) releaseMemory();
  lastTask = task;
  const known = PARALLEL_TASKS.find(({ name }) => name === task);
  if (!known) throw new Error(`The task "${task}" is not listed in tasks.ts`);
  const runtime = serialRuntime({
    ...machineServices(cancelCount, cancelsAtStart),
    progress: (_, share) => (shares[index] = Math.max(shares[index], share)),
  });
  return attempt(() => known.run(input as never, runtime));
}

/** Shared memory is freed only once every thread that was handed it has collected it, so an idle thread does so too. */
const releaseWhenIdle = setTimeout(releaseMemory, 100);

// Offers are answered one at a time, in order. A bug is not caught: it ends the thread, and the pool reports it.
let queue = Promise.resolve();
parentPort?.on('message', (offer: Offer) => {
  queue = queue.then(async () => {
    parentPort?.postMessage(await answer(offer));
    releaseWhenIdle.refresh();
  });
});
