import { requireMemory } from '../engine/memory';
import type { Runtime } from '../engine/runtime';

export function requireMemoryToRead(bytes: number, file: string, runtime: Runtime): void {
  requireMemory(bytes, { kind: 'reading', file }, runtime, { file });
}
