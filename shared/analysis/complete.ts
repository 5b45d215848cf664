import type * as z from 'zod';
import { METHODS, TASKS } from '../specs/catalogue';
import type { Values } from '../specs/spec';
import { difficultySchema } from './difficulty';
import { modelSchema } from './model';
import { balancesClasses, needsFit } from './needs-fit';
import { methodSchema, type Analysis, type Balance, type GroupSpec, type Settings, type Split } from './schema';

/** The defaults that are the same for every task, and depend on nothing. */
export const DEFAULTS = { transform: 'none', alpha: 0.1, smallGroups: 'unbounded', seed: 1 } as const;

/** Half-finished settings are shown as they stand; only a run refuses them. */
function parsed<S extends z.ZodType>(schema: S, value: z.input<S>): z.output<S> {
  return schema.safeParse(value).data ?? (value as z.output<S>);
}

function filled<Given extends Values>(given: Given, defaults: Values = {}): Given {
  return {
    ...given,
    ...Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, given[key] ?? value])),
  };
}

function groupOf(group: NonNullable<Settings['groups']>[number]): GroupSpec {
  if (typeof group === 'string') return { column: group };
  const { cuts, ...rest } = group;
  return { ...rest, ...(cuts && { cuts: [...new Set(cuts)].sort((a, b) => a - b) }) };
}

function balanceOf(balance: Balance, balanceOn: string[]): Balance {
  if (balanceOn.length > 0) return balance;
  return balancesClasses({ balance }) ? 'classes' : 'none';
}

function splitOf(split: Split, fitted: boolean, calibrated: boolean): Split {
  if (split.kind === 'column') return split;
  const tidy = (share: number): number => Number(share.toFixed(10));
  const train = split.train ?? (fitted ? tidy(Math.min(0.5, ((1 - (split.calibration ?? 0)) * 2) / 3)) : 0);
  return { ...split, train, calibration: split.calibration ?? (calibrated ? tidy((1 - train) / 2) : 0) };
}

/** The settings with every default that needs no table filled in. It never refuses. */
export function withDefaults(given: Settings): Analysis {
  const { task, method: givenMethod = { kind: 'split' } } = given;
  const { calibration, defaults: methodDefaults } = METHODS[givenMethod.kind];
  const defaults = TASKS[task].defaults({ ...given, method: givenMethod });
  const settings = filled(given, defaults);
  const { alpha = DEFAULTS.alpha } = settings;
  const model = parsed(modelSchema, settings.model!);
  const challengers = settings.challengers?.map((each) => ({ ...each, model: parsed(modelSchema, each.model) }));
  const method = parsed(methodSchema, filled(givenMethod, { ...methodDefaults?.(givenMethod), ...defaults.method }));
  const u = parsed(difficultySchema, settings.u ?? { kind: 'none' });
  const groups = (settings.groups ?? []).map(groupOf);
  const balanceOn = settings.balanceOn ?? groups.map(({ column }) => column);
  return {
    ...settings,
    filter: settings.filter ?? [],
    transform: settings.transform ?? DEFAULTS.transform,
    model,
    challengers,
    method,
    u,
    alpha,
    tolerance: settings.tolerance ?? alpha / 2,
    groups,
    balanceOn,
    balance: balanceOf(settings.balance ?? 'groups', balanceOn),
    smallGroups: settings.smallGroups ?? DEFAULTS.smallGroups,
    split: splitOf(
      settings.split ?? { kind: 'random' },
      needsFit({ task, model, challengers, method, u }),
      Boolean(calibration),
    ),
    seed: settings.seed ?? DEFAULTS.seed,
    // The file's own outputs are audited as they are: nothing balances, rescales or clips them.
    ...(!calibration && { balance: 'none', transform: 'none', bounds: undefined }),
  };
}
