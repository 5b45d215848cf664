import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Less than this is not worth a pause of some 10 ms. */
const GROWTH_BYTES = 12e6;

/** Nor is a process this small. */
const SMALL_BYTES = 150e6;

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
  if (size < Math.max(SMALL_BYTES, settled + GROWTH_BYTES)) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  settled = process.memoryUsage.rss();
}
