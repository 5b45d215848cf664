import { refuse } from '#shared/problem';
import type { Runtime } from '../engine/runtime';
import { describeBytes } from './phrases';

export function requireMemory(bytes: number, file: string, runtime: Runtime): void {
  const free = runtime.freeMemory();
  if (bytes <= free) return;
  refuse({
    code: 'not-enough-memory',
    message: `Reading ${file} needs about ${describeBytes(bytes)} of memory, and ${describeBytes(free)} is free.`,
    remedy: 'Close other programs, or save a copy with fewer rows or columns.',
    file,
  });
}
