import type { Method } from './method';
import { split } from './split';

/**
 * Conformalised quantile regression (Romano, Patterson and Candès 2019). It is split conformal on a model with two
 * ends, which are fitted for one α unless the file supplies them.
 */
export const cqr: Method = {
  ...split,
  fitSettings: ({ model, alpha }) => (model.kind === 'supplied' ? {} : { alpha }),
};
