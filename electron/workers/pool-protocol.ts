import { freemem, totalmem } from 'node:os';
import type { Outcome } from '#shared/problem';
import type { Runtime } from '../engine/runtime';
import { releaseMemory } from './garbage';

/** A task offered to a thread. Whoever first sets its claim runs it, so an offer can be taken back. */
export interface Offer {
  task: string;
  input: unknown;
  index: number;
  claims: Int32Array;
  /** How far each task has got, from 0 to 1. */
  shares: Float32Array;
  /** The work is cancelled once this shared counter differs from `cancelsAtStart`. */
  cancelCount: Int32Array;
  cancelsAtStart: number;
}

/** A thread replies to its offers in order, with null for one that another thread had claimed. */
export type Reply = Outcome<unknown> | null;

/** Whether this thread is the first to claim the input, and so must run it. */
export function claim(claims: Int32Array, index: number): boolean {
  return Atomics.compareExchange(claims, index, 0, 1) === 0;
}

/** What a runtime knows of this machine, on any thread. */
export function machineServices(
  cancelCount: Int32Array,
  cancelsAtStart: number,
): Omit<Runtime, 'map' | 'aside' | 'progress'> {
  return {
    cancelled: () => Atomics.load(cancelCount, 0) !== cancelsAtStart,
    now: () => performance.now(),
    // A container's limit counts too. macOS reports its file cache as used, so there it would refuse what fits.
    freeMemory: () => (process.platform === 'darwin' ? totalmem() - process.memoryUsage.rss() : available()),
    releaseMemory,
  };
}

function available(): number {
  return Math.min(freemem(), (process.constrainedMemory() || Infinity) - process.memoryUsage.rss());
}
