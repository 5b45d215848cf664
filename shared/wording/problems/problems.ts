import { DATA_PROBLEMS } from './data';

/** Every catalogue of problems. */
export const PROBLEMS = {
  ...DATA_PROBLEMS,
};
