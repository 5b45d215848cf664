import { CLASSIFICATION_PROBLEMS } from './classification';
import { COLUMN_QUESTIONS } from './column-questions';
import { FILE_PROBLEMS } from './files';
import { TABLE_PROBLEMS } from './tables';
import { DATA_PROBLEMS } from './data';
import { FITTING_PROBLEMS } from './fitting';
import { OUTLIER_PROBLEMS } from './outliers';
import { ROW_PROBLEMS } from './rows';

/** Every catalogue of problems. */
export const PROBLEMS = {
  ...FILE_PROBLEMS,
  ...TABLE_PROBLEMS,
  ...COLUMN_QUESTIONS,
  ...DATA_PROBLEMS,
  ...FITTING_PROBLEMS,
  ...ROW_PROBLEMS,
  ...CLASSIFICATION_PROBLEMS,
  ...OUTLIER_PROBLEMS,
};
