import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker, WorkerOptions } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { CANCELLED, type Outcome, type Problem, refuse, valueOf } from '#shared/problem';
import type { Progress } from '#shared/session';
import { type FaultReport, faultReport, outOfMemory, survive } from './fault';
import type {
  HostFunctions,
  SessionCallName,
  SessionReply,
  SessionRequest,
  SessionThreadData,
  ThreadFunctions,
} from './session-protocol';

/** If work has not stopped this long after a cancel, its thread is ended, so that a cancel takes under a second. */
const GRACE_MS = 700;
const POLL_MS = 20;

const THREAD_DIED: Problem = {
  code: 'worker-died',
  message: 'The calculation stopped unexpectedly. Your settings are kept.',
  remedy: 'Run it again. If it stops again, report it with the log, from Help → Show Log.',
};

export interface SessionHostOptions {
  startWorker(options: WorkerOptions): Worker;
  printPdf(html: string, signal: AbortSignal): Promise<Uint8Array>;
  onProgress(progress: Progress): void;
  onFault(report: FaultReport): void;
  /** The thread is gone, and its tables and results with it. */
  onResultsLost(): void;
}

/** A session on a thread of its own, which is replaced whenever it dies. */
export interface SessionHost {
  /** Throws the session's refusals. */
  call<Name extends SessionCallName>(name: Name, request: SessionRequest<Name>): Promise<SessionReply<Name>>;
  /** Starts the thread ahead of the first call. */
  warmUp(): void;
  /** Resolves once every call under way has been answered. */
  cancel(): Promise<void>;
  close(): void;
}

interface Thread {
  call: ThreadFunctions['call'];
  busy(): boolean;
  signalCancel(): void;
  /** Ends the thread, and answers its calls with the problem. */
  end(problem: Problem): void;
}

function startThread(options: SessionHostOptions, onDeath: (problem: Problem) => void): Thread {
  const workerData: SessionThreadData = { cancelCount: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = options.startWorker({ workerData });
  const unanswered = new Set<(outcome: Outcome<unknown>) => void>();
  let printing = new AbortController();
  let ended = false;

  const remote = createBirpc<ThreadFunctions, HostFunctions>(
    {
      printPdf: (html) => survive('printPdf', () => options.printPdf(html, printing.signal), options.onFault),
      progress: (progress) => ended || options.onProgress(progress),
      fault: options.onFault,
    },
    { post: (message) => worker.postMessage(message), on: (listener) => worker.on('message', listener), timeout: -1 },
  );

  let cause: unknown;
  worker.on('error', (error) => (cause = error));
  worker.on('exit', () => {
    if (ended) return;
    options.onFault(faultReport('the session thread', cause ?? new Error('exit')));
    onDeath(outOfMemory(cause) ?? THREAD_DIED);
  });

  function signalCancel(): void {
    Atomics.add(workerData.cancelCount, 0, 1);
    printing.abort();
    printing = new AbortController();
  }

  return {
    call: (name, request) =>
      new Promise((answer, fail) => {
        unanswered.add(answer);
        remote
          .call(name, request)
          .then(answer, fail)
          .finally(() => unanswered.delete(answer));
      }),
    busy: () => unanswered.size > 0,
    signalCancel,
    end(problem) {
      ended = true;
      signalCancel();
      void worker.terminate();
      for (const answer of unanswered) answer({ ok: false, problem });
      unanswered.clear();
    },
  };
}

export function createSessionHost(options: SessionHostOptions): SessionHost {
  let thread: Thread | undefined;
  let cancelling: Promise<void> | undefined;
  let closed = false;

  function current(): Thread {
    if (closed) refuse(CANCELLED);
    return (thread ??= startThread(options, lose));
  }

  function lose(problem: Problem): void {
    thread?.end(problem);
    thread = undefined;
    options.onResultsLost();
  }

  async function stopWork(): Promise<void> {
    const deadline = performance.now() + GRACE_MS;
    while (thread?.busy()) {
      if (performance.now() > deadline) return lose(CANCELLED);
      // The signal is repeated, because a call that is still in the thread's queue would miss a single one.
      thread.signalCancel();
      await sleep(POLL_MS);
    }
  }

  return {
    async call<Name extends SessionCallName>(name: Name, request: SessionRequest<Name>) {
      // A call made after a cancel must not be stopped by it.
      while (cancelling) await cancelling;
      return valueOf(await current().call(name, request)) as SessionReply<Name>;
    },
    warmUp: () => void current(),
    cancel: () => (cancelling ??= stopWork().finally(() => (cancelling = undefined))),
    close() {
      closed = true;
      thread?.end(CANCELLED);
    },
  };
}
