import type { Flags } from '../tasks/outliers/flags';
import type { Intervals } from '../tasks/regression/intervals';
import type { Sets } from '../tasks/classification/sets';

/** What calibration makes of some rows. */
export type Answers = Intervals | Sets | Flags;
