import { BALANCES } from './balances';
import * as difficulties from './difficulty';
import * as methods from './methods';
import * as models from './models';
import { inOrder } from './option';
import type { AnyAnalysis, BalanceSpec, DifficultySpec, MethodSpec, ModelSpec, Options, Place } from './spec';
import type { Setup, Spec, TaskSpec } from './spec';
import { SPLITS } from './splits';
import * as tasks from './tasks';

export const TASKS: Record<keyof typeof tasks, TaskSpec> = inOrder(tasks);
export const MODELS: Record<keyof typeof models, ModelSpec> = inOrder(models);
export const METHODS: Record<keyof typeof methods, MethodSpec> = inOrder(methods);
export const DIFFICULTIES: Record<keyof typeof difficulties, DifficultySpec> = inOrder(difficulties);

type Kinded<Specs> = { kind: keyof Specs };
type Chosen = AnyAnalysis & {
  task: keyof typeof TASKS;
  model: Kinded<typeof MODELS>;
  method: Kinded<typeof METHODS>;
  u: Kinded<typeof DIFFICULTIES>;
  split: Kinded<typeof SPLITS>;
  balance: keyof typeof BALANCES;
};

export function setupOf<Analysis extends Chosen>(analysis: Analysis): Setup<Analysis> {
  return {
    analysis,
    task: TASKS[analysis.task],
    model: MODELS[analysis.model.kind],
    method: METHODS[analysis.method.kind],
    u: DIFFICULTIES[analysis.u.kind],
    balance: BALANCES[analysis.balance] as BalanceSpec,
    split: SPLITS[analysis.split.kind] as Spec,
  };
}

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type AddedBy<Task, At extends Place> = Task extends { adds: Record<At, infer Own> } ? Own : Record<never, never>;
type Added<At extends Place> = Intersection<AddedBy<(typeof tasks)[keyof typeof tasks], At>>;

/** The keys that the tasks add at one place. The schema accepts them all, and a conflict refuses another task's. */
export function addedByTasks<At extends Place>(place: At): Added<At> {
  return Object.assign({}, ...Object.values(TASKS).map(({ adds }): Options => adds[place] ?? {}));
}
