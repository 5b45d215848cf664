import { CANCELLED, refuse } from '#shared/problem';

/**
 * Work that may run on another thread. Its input and output are cloned, so large arrays belong in shared memory.
 * Every task is listed in `workers/tasks.ts`, where threads find it by name.
 */
export interface ParallelTask<Input, Output> {
  name: string;
  /** The runtime given here is serial. */
  run(input: Input, runtime: Runtime): Output | Promise<Output>;
}

/** All that the engine knows of the machine. Results never depend on it. */
export interface Runtime {
  /** Runs the task on each input, in any order and on any thread; outputs come in the order of the inputs. */
  map<Input, Output>(task: ParallelTask<Input, Output>, inputs: readonly Input[], stage?: string): Promise<Output[]>;
  /** Lets another thread start on a task while this one goes on. Calling the result waits for it, or runs it here. */
  aside<Input, Output>(task: ParallelTask<Input, Output>, input: Input): () => Promise<Output>;
  progress(stage: string, share: number): void;
  cancelled(): boolean;
  /** Milliseconds from any origin. */
  now(): number;
  /** Bytes of memory that the work may still take. */
  freeMemory(): number;
  /** Says that large arrays have just become garbage. Call it before a step that allocates much. */
  releaseMemory(): void;
}

/** Long loops call this at least every 100 ms. */
export function stopIfCancelled(runtime: Runtime): void {
  if (runtime.cancelled()) refuse(CANCELLED);
}

/** Runs every task on the calling thread. */
export function serialRuntime(machine: Partial<Omit<Runtime, 'map' | 'aside'>> = {}): Runtime {
  const runtime: Runtime = {
    progress: () => undefined,
    cancelled: () => false,
    now: () => 0,
    freeMemory: () => Infinity,
    releaseMemory: () => undefined,
    ...machine,
    aside: (task, input) => async () => task.run(input, runtime),
    async map(task, inputs) {
      const outputs = [];
      for (const input of inputs) {
        stopIfCancelled(runtime);
        outputs.push(await task.run(input, runtime));
      }
      return outputs;
    },
  };
  return runtime;
}

/** Cuts 0…length into runs of `size`. The size must never depend on the number of threads. */
export function blocks(length: number, size: number): { start: number; end: number }[] {
  return Array.from({ length: Math.ceil(length / size) }, (_, index) => ({
    start: index * size,
    end: Math.min(length, (index + 1) * size),
  }));
}
