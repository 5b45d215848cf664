import { attempt, type Outcome, type Problem } from '#shared/problem';

/** What may be logged of an error: its kind and where it arose. Its message is left out, as it may quote a cell. */
export interface FaultReport {
  during: string;
  kind: string;
  frames: string[];
}

const OUT_OF_MEMORY: Problem = {
  code: 'out-of-memory',
  message: 'The calculation ran out of memory. Your settings are kept.',
  remedy: 'Close other programs, or use fewer rows or features or a lighter method, and run it again.',
};

export function faultReport(during: string, thrown: unknown): FaultReport {
  if (!(thrown instanceof Error)) return { during, kind: typeof thrown, frames: [] };
  const { name, message, stack = '', code } = thrown as NodeJS.ErrnoException;
  const frames = stack
    .split('\n')
    .slice(message.split('\n').length)
    .filter((line) => line.startsWith('    at '));
  return { during, kind: code ? `${name} ${code}` : name, frames };
}

export function outOfMemory(thrown: unknown): Problem | undefined {
  if (!(thrown instanceof Error)) return undefined;
  const heapIsFull = (thrown as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
  return heapIsFull || thrown.message === 'Array buffer allocation failed' ? OUT_OF_MEMORY : undefined;
}

function bug(thrown: unknown): Problem {
  return {
    code: 'bug',
    message: `Equicover met a fault of its own (${String(thrown)}). Your settings are kept.`,
    remedy: 'Try again. If it happens again, report it with the log, from Help → Show Log.',
  };
}

/** Like `attempt`, for the app, which has to outlive its bugs: each is reported, and answered as a problem. */
export async function survive<T>(
  during: string,
  work: () => T | Promise<T>,
  report: (fault: FaultReport) => void,
): Promise<Outcome<T>> {
  try {
    return await attempt(work);
  } catch (thrown) {
    report(faultReport(during, thrown));
    return { ok: false, problem: outOfMemory(thrown) ?? bug(thrown) };
  }
}
