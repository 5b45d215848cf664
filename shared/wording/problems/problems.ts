import { CLASSIFICATION_PROBLEMS } from './classification';
import { COLUMN_QUESTIONS } from './column-questions';
import { DATA_PROBLEMS } from './data';
import { FILE_PROBLEMS } from './files';
import { FITTING_PROBLEMS } from './fitting';
import { FOLLOW_UP_PROBLEMS } from './follow-up';
import { GROUP_PROBLEMS } from './groups';
import { JOIN_PROBLEMS } from './joins';
import { OUTLIER_PROBLEMS } from './outliers';
import { RISK_PROBLEMS } from './risk';
import { ROW_PROBLEMS } from './rows';
import { TABLE_PROBLEMS } from './tables';

/** Every catalogue of problems. */
export const PROBLEMS = {
  ...FILE_PROBLEMS,
  ...TABLE_PROBLEMS,
  ...COLUMN_QUESTIONS,
  ...DATA_PROBLEMS,
  ...GROUP_PROBLEMS,
  ...JOIN_PROBLEMS,
  ...FITTING_PROBLEMS,
  ...ROW_PROBLEMS,
  ...FOLLOW_UP_PROBLEMS,
  ...CLASSIFICATION_PROBLEMS,
  ...OUTLIER_PROBLEMS,
  ...RISK_PROBLEMS,
};
