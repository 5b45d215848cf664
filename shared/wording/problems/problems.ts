import { CLASSIFICATION_PROBLEMS } from './classification';
import { DATA_PROBLEMS } from './data';
import { FITTING_PROBLEMS } from './fitting';
import { OUTLIER_PROBLEMS } from './outliers';
import { ROW_PROBLEMS } from './rows';

/** Every catalogue of problems. */
export const PROBLEMS = {
  ...DATA_PROBLEMS,
  ...FITTING_PROBLEMS,
  ...ROW_PROBLEMS,
  ...CLASSIFICATION_PROBLEMS,
  ...OUTLIER_PROBLEMS,
};
