import { BALANCES } from '../specs/balances';
import { DIFFICULTIES, METHODS, MODELS, TASKS } from '../specs/catalogue';
import { columnsOf } from '../specs/option';
import type { BalanceSpec } from '../specs/spec';
import type { Analysis } from './schema';

type Choices = Pick<Analysis, 'task' | 'model' | 'challengers' | 'method' | 'u'>;

function modelsOf({ model, challengers = [] }: Choices): Choices['model'][] {
  return [model, ...challengers.map((each) => each.model)];
}

/** Jackknife+ and CV+: many models, each blind to some rows. */
export function isPlus({ method }: Pick<Analysis, 'method'>): boolean {
  return METHODS[method.kind].calibration === 'cross';
}

export function isAutomatic({ model, method, u }: Choices): boolean {
  return [MODELS[model.kind], METHODS[method.kind], DIFFICULTIES[u.kind]].some(({ automatic }) => automatic);
}

/** Whether u is learned from train rows, and not read off the file or the probabilities. */
function fitsU({ task, method, u }: Choices): boolean {
  const { source, automatic, options } = DIFFICULTIES[u.kind];
  if (TASKS[task].difficulty !== 'errors' || METHODS[method.kind].ends) return false;
  return automatic ?? (source === 'errors' && columnsOf(options, u).length === 0);
}

/** Whether anything reads the feature columns. */
export function needsFeatures(choices: Choices): boolean {
  return (
    modelsOf(choices).some(({ kind }) => MODELS[kind].fitted) ||
    (fitsU(choices) && !DIFFICULTIES[choices.u.kind].ignoresFeatures)
  );
}

/** Whether anything is fitted or chosen, so that some rows must be train rows. */
export function needsFit(choices: Choices): boolean {
  const { task, u } = choices;
  const choosesU = TASKS[task].difficulty === 'probabilities' && DIFFICULTIES[u.kind].automatic;
  const fitsModel = modelsOf(choices).some(
    (model) => MODELS[model.kind].fitted || TASKS[task].supplied.needsFit?.(model),
  );
  return Boolean(fitsModel || fitsU(choices) || choosesU);
}

export function balancesClasses({ balance }: Pick<Analysis, 'balance'>): boolean {
  return Boolean((BALANCES[balance] as BalanceSpec).byClass);
}

export function balancesGroups({ balance }: Pick<Analysis, 'balance'>): boolean {
  return Boolean((BALANCES[balance] as BalanceSpec).byGroup);
}
