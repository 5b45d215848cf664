import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { valueOf, type Outcome } from '#shared/problem';
import type { Progress } from '#shared/session';
import { sharedInts } from '../engine/stats/shared-arrays';
import { serialRuntime, stopIfCancelled, type Runtime, type ParallelTask } from '../engine/runtime';
import { threadHandle, type ThreadHandle } from './pool-thread-handle';
import { claim, machineServices } from './pool-protocol';
import { progressMeter } from './progress-meter';

export interface PoolOptions {
  /** Counting the calling thread, which works too. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
  /** Shared memory. Adding to it cancels every runtime handed out before. */
  cancelCount?: Int32Array;
}

export interface Pool {
  runtime(): Runtime;
  close(): Promise<void>;
}

/** More threads than this cost more in memory and start-up than they save. */
const MOST_THREADS = 8;
/** Offers waiting at each thread, so that it never idles while the calling thread is busy with a task. */
const OFFERS_AHEAD = 4;

function parallelRuntime(others: ThreadHandle[], cancelCount: Int32Array, progress: Runtime['progress']): Runtime {
  const cancelsAtStart = Atomics.load(cancelCount, 0);
  const thisMachine = machineServices(cancelCount, cancelsAtStart);

  /**
   * The other threads are offered the inputs from the last backwards, while this thread works from the first forwards.
   * An input is run by whichever thread claims it first, so this one never waits for a thread that is still starting.
   */
  async function map<I, O>(task: ParallelTask<I, O>, inputs: readonly I[], stage?: string): Promise<O[]> {
    const outputs = new Array<O>(inputs.length);
    const claims = sharedInts(inputs.length);
    const shares = new Float32Array(new SharedArrayBuffer(4 * inputs.length));
    const failures: unknown[] = [];
    const offered = new Map<number, Promise<void>>();
    const ranHere = new Set<number>();
    let nextOffer = inputs.length - 1;

    const report = (): void => {
      if (stage) progress(stage, shares.reduce((sum, share) => sum + share, 0) / shares.length);
    };
    const finish = (index: number, output: O): void => {
      outputs[index] = output;
      shares[index] = 1;
      report();
    };
    const offerNext = (thread: ThreadHandle): void => {
      const index = nextOffer--;
      if (index < 1 || ranHere.has(index) || failures.length > 0) return;
      const offer = { task: task.name, input: inputs[index], index, claims, shares, cancelCount, cancelsAtStart };
      const answered = thread.offer(offer).then((reply) => {
        if (reply) finish(index, valueOf(reply) as O);
        offerNext(thread);
      });
      offered.set(
        index,
        answered.catch((failure: unknown) => void failures.push(failure)),
      );
    };

    // A map allocates much, and often follows a step that has left large scratch arrays behind.
    thisMachine.releaseMemory();
    report();
    for (let round = 0; round < OFFERS_AHEAD; round++) others.forEach(offerNext);
    for (let index = 0; index < inputs.length; index++) {
      if (!claim(claims, index)) continue;
      ranHere.add(index);
      // After a failure the rest are claimed and dropped, so that no thread starts them.
      if (failures.length > 0) continue;
      const within = (innerStage: string, share: number): void => {
        shares[index] = Math.max(shares[index], share);
        if (stage) report();
        else progress(innerStage, share);
      };
      try {
        stopIfCancelled(runtime);
        finish(index, await task.run(inputs[index], serialRuntime({ ...thisMachine, progress: within })));
      } catch (failure) {
        failures.push(failure);
      }
      await nextTurn();
    }
    for (const [index, answered] of offered) if (!ranHere.has(index)) await answered;
    if (failures.length > 0) throw failures[0];
    return outputs;
  }

  function aside<I, O>(task: ParallelTask<I, O>, input: I): () => Promise<O> {
    const [claims, shares] = [sharedInts(1), new Float32Array(1)];
    const answered = others[0]?.offer({
      task: task.name,
      input,
      index: 0,
      claims,
      shares,
      cancelCount,
      cancelsAtStart,
    });
    // If the caller fails before it asks for the output, this rejection must not count as unhandled.
    answered?.catch(() => undefined);
    return async () =>
      claim(claims, 0) ? task.run(input, serialRuntime(thisMachine)) : valueOf((await answered) as Outcome<O>);
  }

  const runtime: Runtime = { ...thisMachine, progress, map, aside };
  return runtime;
}

export function createPool(options: PoolOptions = {}): Pool {
  const { threads = Math.min(availableParallelism(), MOST_THREADS), cancelCount = sharedInts(1) } = options;
  const others = Array.from({ length: threads - 1 }, threadHandle);
  // A thread takes a fifth of a second to start, so one starts now, while the first file is being opened.
  others[0]?.start();
  const progress = progressMeter(options.onProgress ?? (() => undefined));
  return {
    runtime: () => parallelRuntime(others, cancelCount, progress),
    close: async () => void (await Promise.all(others.map((thread) => thread.close()))),
  };
}
