import type { Settings } from './analysis/schema';

/** A change of settings that answers a problem or a warning. Each key replaces the settings' key of that name. */
export interface Fix {
  label: string;
  settings: Partial<Settings>;
}

/** An expected failure: what is wrong, where, and what to do. */
export interface Problem {
  code: string;
  message: string;
  remedy: string;
  /** The analysis key whose control mends it, as a dotted path: `target`, `import.decimal`. */
  key?: string;
  file?: string;
  line?: number;
  column?: string;
  fixes?: Fix[];
  /** The sheets to choose from, when a workbook could not be read. */
  sheets?: string[];
  /** Words among numbers, to which `import.wordValues` can give a value. */
  words?: string[];
}

export type Outcome<T> = { ok: true; value: T } | { ok: false; problem: Problem };

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** Abandons the work in hand. The nearest `attempt` returns the problem as data; anything else thrown is a bug. */
export function refuse(problem: Problem): never {
  throw new Refusal(problem);
}

/** The problem behind something thrown, or undefined for a bug. */
export function problemOf(thrown: unknown): Problem | undefined {
  return thrown instanceof Refusal ? thrown.problem : undefined;
}

/** The boundary of a thread, a command or an IPC call: past it, failures travel as data. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (thrown) {
    const problem = problemOf(thrown);
    if (!problem) throw thrown;
    return { ok: false, problem };
  }
}

export function valueOf<T>(outcome: Outcome<T>): T {
  return outcome.ok ? outcome.value : refuse(outcome.problem);
}

export const CANCELLED: Problem = { code: 'cancelled', message: 'Cancelled.', remedy: 'Run it again when ready.' };
