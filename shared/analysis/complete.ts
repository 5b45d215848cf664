import type * as z from 'zod';
import { difficultySchema } from './difficulty';
import { modelSchema } from './model';
import { needsFit } from './needs-fit';
import type { Analysis, Balance, GroupSpec, Method, Settings, Split, Task } from './schema';

/** Half-finished settings are shown as they stand; only a run refuses them. */
function filled<S extends z.ZodType>(schema: S, value: z.input<S>): z.output<S> {
  return schema.safeParse(value).data ?? (value as z.output<S>);
}

function methodOf(task: Task, given: Method = { kind: 'split' }): Method {
  const method = given.kind === 'cv+' && !given.foldColumn ? { ...given, folds: given.folds ?? 10 } : given;
  if (task === 'outliers') return { ...method, control: method.control ?? 'false-alarms' };
  if (task === 'regression') return method;
  const { score = 'lac', rankPenalty = 0.01, kReg = 1 } = method;
  return { ...method, score, ...(score === 'raps' && { rankPenalty, kReg }) };
}

function groupOf(group: NonNullable<Settings['groups']>[number]): GroupSpec {
  if (typeof group === 'string') return { column: group };
  return { column: group.column, ...(group.cuts && { cuts: [...new Set(group.cuts)].sort((a, b) => a - b) }) };
}

function balanceOf(given: Balance | undefined, balanceOn: string[]): Balance {
  if (balanceOn.length > 0) return given ?? 'groups';
  return given === 'classes' || given === 'groups-and-classes' ? 'classes' : 'none';
}

function splitOf(split: Split, fitted: boolean, calibrated: boolean): Split {
  if (split.kind === 'column') return split;
  const tidy = (share: number): number => Number(share.toFixed(10));
  const train = split.train ?? (fitted ? tidy(Math.min(0.5, ((1 - (split.calibration ?? 0)) * 2) / 3)) : 0);
  return { ...split, train, calibration: split.calibration ?? (calibrated ? tidy((1 - train) / 2) : 0) };
}

/** The settings with every default that needs no table filled in. It never refuses. */
export function withDefaults(settings: Settings): Analysis {
  const { task, alpha = 0.1 } = settings;
  const model = filled(modelSchema, settings.model ?? { kind: task === 'outliers' ? 'isolation-forest' : 'boosting' });
  const method = methodOf(task, settings.method);
  const u = filled(difficultySchema, settings.u ?? { kind: 'none' });
  const groups = (settings.groups ?? []).map(groupOf);
  const balanceOn = settings.balanceOn ?? groups.map(({ column }) => column);
  const asGiven = method.kind === 'as-given';
  return {
    ...settings,
    filter: settings.filter ?? [],
    transform: settings.transform ?? 'none',
    model,
    method,
    u,
    alpha,
    tolerance: settings.tolerance ?? alpha / 2,
    groups,
    balanceOn,
    balance: balanceOf(settings.balance, balanceOn),
    smallGroups: settings.smallGroups ?? 'unbounded',
    split: splitOf(settings.split ?? { kind: 'random' }, needsFit({ task, model, method, u }), !asGiven),
    seed: settings.seed ?? 1,
    // The file's own intervals are audited as they are: nothing balances, rescales or clips them.
    ...(asGiven && { balance: 'none', transform: 'none', bounds: undefined }),
  };
}
