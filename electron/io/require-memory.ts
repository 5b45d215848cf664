import { requireMemory } from '../engine/memory';
import type { Runtime } from '../engine/runtime';

export function requireMemoryToRead(bytes: number, file: string, runtime: Runtime): void {
  const remedy = 'Close other programs, or save a copy with fewer rows or columns.';
  requireMemory(bytes, `Reading ${file}`, remedy, runtime, { file });
}
