import { PROBLEMS } from './wording/problems/problems';
import type { Place, ProblemWords } from './wording/words';

export type { Fix } from './wording/words';

/** An expected failure: what is wrong, where, and what to do. */
export interface Problem extends ProblemWords, Place {
  code: string;
}

export type ProblemCode = keyof typeof PROBLEMS;

/** The facts that a code's entry takes, and the place, of which the entry may require some parts. */
type Given<Code extends ProblemCode> =
  Parameters<(typeof PROBLEMS)[Code]> extends [infer Facts, infer Named]
    ? [facts: Facts, place: Named & Place]
    : [facts: Parameters<(typeof PROBLEMS)[Code]> extends [infer Facts] ? Facts : Record<string, never>, place?: Place];

/** A problem in words, for a caller that keeps it rather than refusing at once. */
export function problemFor<Code extends ProblemCode>(code: Code, ...[facts, place = {}]: Given<Code>): Problem {
  const entry = PROBLEMS[code] as (facts: unknown, place: Place) => ProblemWords;
  return { code: code.split('/')[0], ...place, ...entry(facts, place) };
}

/** The value of a call, or the problem that it refused with. */
export type Outcome<T> = { ok: true; value: T } | { ok: false; problem: Problem };

class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** Abandons the work in hand. The nearest `attempt` returns the problem as data; anything else thrown is a bug. */
export function refuse(problem: Problem): never;
export function refuse<Code extends ProblemCode>(code: Code, ...given: Given<Code>): never;
export function refuse<Code extends ProblemCode>(problem: Problem | Code, ...given: unknown[]): never {
  throw new Refusal(typeof problem === 'string' ? problemFor(problem, ...(given as Given<Code>)) : problem);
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
