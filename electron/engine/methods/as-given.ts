import type { Method } from './method';
import { split } from './split';

/** The file's own answers, audited as they are. No row is scored. */
export const asGiven: Method = {
  ...split,
  calibrates: false,
  roles: ({ parts }) => ({ fitted: parts.train, scored: new Int32Array(0) }),
};
