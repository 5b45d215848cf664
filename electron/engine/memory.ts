import { formatNumber } from '#shared/format';
import { type Problem, refuse } from '#shared/problem';
import type { Runtime } from './runtime';

/** Refuses work that would not fit, before the memory is spent. */
export function requireMemory(
  bytes: number,
  work: string,
  remedy: string,
  runtime: Runtime,
  where: Pick<Problem, 'key' | 'file'> = { key: 'method' },
): void {
  const free = runtime.freeMemory();
  if (bytes <= free) return;
  const gigabytes = (size: number): string => `${formatNumber(size / 1e9, 2)} GB`;
  refuse({
    code: 'not-enough-memory',
    ...where,
    message: `${work} would take about ${gigabytes(bytes)} of memory, and ${gigabytes(free)} is free.`,
    remedy,
  });
}
