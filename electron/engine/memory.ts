import { formatNumber } from '#shared/format';
import { refuse } from '#shared/problem';
import type { Runtime } from './runtime';

/** Refuses work that would not fit, before the memory is spent. */
export function requireMemory(bytes: number, work: string, remedy: string, runtime: Runtime): void {
  const free = runtime.freeMemory();
  if (bytes <= free) return;
  const gigabytes = (size: number): string => `${formatNumber(size / 1e9, 2)} GB`;
  refuse({
    code: 'not-enough-memory',
    key: 'method',
    message: `${work} would take about ${gigabytes(bytes)} of memory, and ${gigabytes(free)} is free.`,
    remedy,
  });
}
