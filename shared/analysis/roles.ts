import { foldName } from '../names';
import { DIFFICULTIES, setupOf } from '../specs/catalogue';
import { columnsOf } from '../specs/option';
import { SPLIT_OPTIONS } from '../specs/splits';
import type { Analysis } from './schema';

const named = (...names: (string | undefined)[]): string[] => names.filter((name) => name !== undefined);

/** The columns that hold a supplied model's outputs. */
export function outputColumns({ model }: Pick<Analysis, 'model'>): string[] {
  if (model.kind !== 'supplied') return [];
  return named(model.prediction, model.lower, model.upper, model.score, ...Object.values(model.probabilities ?? {}));
}

/** The columns that hold the challengers' outputs. */
export function challengerColumns({ challengers = [] }: Pick<Analysis, 'challengers'>): string[] {
  return challengers.flatMap(outputColumns);
}

/** The columns that u reads. */
export function uColumnNames({ u }: Pick<Analysis, 'u'>): string[] {
  return columnsOf(DIFFICULTIES[u.kind].options, u, () => true);
}

/** The columns in which a row must have a value to be answered at all. */
export function requiredColumns(analysis: Pick<Analysis, 'model' | 'u'>): string[] {
  return [...outputColumns(analysis), ...columnsOf(DIFFICULTIES[analysis.u.kind].options, analysis.u)];
}

/** A cohort chosen by its outcome is one that no new row is known to belong to. */
export function filtersOnTarget({ filter, target }: Pick<Analysis, 'filter' | 'target'>): boolean {
  return target !== undefined && filter.some(({ column }) => foldName(column) === foldName(target));
}

/** The columns whose role keeps them out of the default features. */
export function reservedColumns(analysis: Analysis): string[] {
  const { task, split, method } = setupOf(analysis);
  return [
    ...named(analysis.target, analysis.monitor?.column),
    ...columnsOf(task.adds.settings, analysis),
    ...columnsOf({ ...SPLIT_OPTIONS, ...split.options }, analysis.split),
    ...columnsOf(method.options, analysis.method),
    ...requiredColumns(analysis),
    ...challengerColumns(analysis),
  ];
}

/** Whether a column with no other role is a feature by default: ids, free text and an earlier run's results are not. */
export function isUsable({ name, type, idLike }: { name: string; type: string; idLike?: boolean }): boolean {
  return !idLike && type !== 'text' && !/^(input_)*cp_/.test(name);
}
