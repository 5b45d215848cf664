import type { Analysis } from './schema';

type Choices = Pick<Analysis, 'task' | 'model' | 'method' | 'u'>;

/** Jackknife+ and CV+: many models, each blind to some rows. */
export function isPlus({ method }: Pick<Analysis, 'method'>): boolean {
  return method.kind === 'cv+' || method.kind === 'jackknife+';
}

export function isAutomatic({ model, method, u }: Choices): boolean {
  return [model, method, u].some(({ kind }) => kind === 'auto');
}

/** Whether u is learned from train rows, and not read off the file or the probabilities. */
function fitsU({ task, method, u }: Choices): boolean {
  if (task !== 'regression' || method.kind === 'cqr' || method.kind === 'as-given') return false;
  return u.kind === 'ensemble' ? !u.columns : u.kind !== 'none' && u.kind !== 'column';
}

/** Whether anything reads the feature columns. */
export function needsFeatures(choices: Choices): boolean {
  return choices.model.kind !== 'supplied' || (fitsU(choices) && choices.u.kind !== 'window');
}

/** Whether anything is fitted, so that some rows must be train rows. */
export function needsFit(choices: Choices): boolean {
  const { task, model, u } = choices;
  if (model.kind !== 'supplied' || fitsU(choices)) return true;
  return task === 'classification' && (model.score !== undefined || u.kind === 'auto');
}

export function balancesClasses({ balance }: Pick<Analysis, 'balance'>): boolean {
  return balance === 'classes' || balance === 'groups-and-classes';
}

export function balancesGroups({ balance }: Pick<Analysis, 'balance'>): boolean {
  return balance !== 'none' && balance !== 'classes';
}
