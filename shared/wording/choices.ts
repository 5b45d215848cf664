import { BALANCES, SMALL_GROUPS } from '../specs/balances';
import { DIFFICULTIES, METHODS, MODELS, TASKS } from '../specs/catalogue';
import { SPLITS } from '../specs/splits';
import { NO_SURROGATE, SURROGATES } from '../specs/surrogates';
import { SCORES } from '../specs/tasks/classification';
import { CONTROLS } from '../specs/tasks/outliers';
import { TRANSFORMS } from '../specs/tasks/regression';

/** Every choice that a person can make, in the order in which to offer them. */
export const CHOICES = {
  task: TASKS,
  model: MODELS,
  method: METHODS,
  score: SCORES,
  u: DIFFICULTIES,
  balance: BALANCES,
  smallGroups: SMALL_GROUPS,
  split: SPLITS,
  surrogate: { none: NO_SURROGATE, ...SURROGATES },
  control: CONTROLS,
  transform: TRANSFORMS,
};
