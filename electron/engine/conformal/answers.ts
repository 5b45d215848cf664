import type { Flags } from './flags';
import type { Intervals } from './intervals';
import type { Sets } from './sets';

/** What calibration makes of some rows. */
export type Answers = Intervals | Sets | Flags;
