import { refuse } from '#shared/problem';
import type { Place } from '#shared/wording/words';
import type { Work } from '#shared/wording/problems/fitting';
import type { Runtime } from './runtime';

/** Refuses work that would not fit, before the memory is spent. */
export function requireMemory(bytes: number, work: Work, runtime: Runtime, place: Place = { key: 'method' }): void {
  const free = runtime.freeMemory();
  if (bytes > free) refuse('not-enough-memory', { work, bytes, free }, place);
}
