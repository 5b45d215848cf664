import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A collection pauses the thread for some 10 ms, so a process smaller than this is left alone. */
const SMALL_BYTES = 150e6;

/** The growth that is worth a collection: 16 MB, rising to 60 MB in a large process, where the pause is longer. */
function allowedGrowth(size: number): number {
  return Math.min(60e6, Math.max(16e6, (size - 300e6) / 5));
}

let collect: (() => void) | undefined;
let sizeAfterLast = process.memoryUsage.rss();

/**
 * Collects this thread's garbage if the process has grown since it last did. V8 counts no shared memory toward its
 * own collections, so left alone it would keep gigabytes of columns and scores that nothing refers to.
 */
export function releaseMemory(): void {
  const size = process.memoryUsage.rss();
  sizeAfterLast = Math.min(sizeAfterLast, size);
  // Stops V8 from growing its space for new objects, by 25 MB that buy no speed here. It is set on every call because
  // starting a thread resets it.
  setFlagsFromString('--semi-space-growth-factor=1');
  if (size < Math.max(SMALL_BYTES, sizeAfterLast + allowedGrowth(sizeAfterLast))) return;
  if (!collect) {
    // Node offers `gc` only under this flag, and only to a context made after it is set.
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  sizeAfterLast = process.memoryUsage.rss();
}
