import { refuse } from '#shared/problem';
import type { Runtime } from '../engine/runtime';

export function describeBytes(bytes: number): string {
  const [size, unit] = bytes >= 1e9 ? [1e9, 'GB'] : bytes >= 1e6 ? [1e6, 'MB'] : [1e3, 'kB'];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

/** `1 row`, `1,200 rows`. */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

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
