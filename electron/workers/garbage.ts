import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A process this small is not worth a pause of some 10 ms. */
const SMALL_BYTES = 150e6;

/** Nor is growth of less than this: 2 MB, rising to 60 MB in a large process, which the pause would slow more. */
function allowedGrowth(size: number): number {
  return Math.min(60e6, Math.max(2e6, (size - 300e6) / 5));
}

let collect: (() => void) | undefined;
let settled = process.memoryUsage.rss();

/**
 * Collects this thread's garbage if the process has grown since it last did. V8 counts no shared memory toward its
 * own collections, so left alone it would keep gigabytes of columns and scores that nothing refers to.
 */
export function releaseMemory(): void {
  const size = process.memoryUsage.rss();
  settled = Math.min(settled, size);
  // V8 would also double its young generation twice, for 25 MB that buy no speed here. Each new thread undoes this.
  setFlagsFromString('--semi-space-growth-factor=1');
  if (size < Math.max(SMALL_BYTES, settled + allowedGrowth(settled))) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  settled = process.memoryUsage.rss();
}
