import { withDefaults } from '#shared/analysis/complete';
import { challengerColumns, isUsable, reservedColumns } from '#shared/analysis/roles';
import { MOST_CHALLENGERS, type MethodSettings, type Settings, type TaskName } from '#shared/analysis/schema';
import { foldLabel } from '#shared/names';
import { setupOf, TASKS } from '#shared/specs/catalogue';
import { columnsOf } from '#shared/specs/option';
import { FEW_VALUES, type Options, type Output, type Setup, type Values } from '#shared/specs/spec';
import type { ColumnInfo } from '#shared/table-info';

const OUTPUTS: Output[] = ['prediction', 'lower', 'upper', 'score'];
/** `task` is a column that one of the task's own settings names. */
export type Role =
  'target' | 'task' | Output | `probability:${string}` | 'u' | 'challenger' | 'unit' | 'split' | 'feature' | 'ignored';

type Supplied = Extract<NonNullable<Settings['model']>, { kind: 'supplied' }>;

/** Whether a column with this role has no job of its own. */
export function isPlain(role: Role | undefined): role is 'feature' | 'ignored' {
  return role === 'feature' || role === 'ignored';
}

export function levelsOf(column: ColumnInfo | undefined): string[] {
  return column?.levels?.map(([level]) => level) ?? [];
}

export function featuresOf(settings: Settings, columns: ColumnInfo[]): string[] {
  const analysis = withDefaults(settings);
  const reserved = new Set(reservedColumns(analysis));
  const ofChallengers = challengerColumns(analysis);
  const usable = columns.filter((column) => isUsable(column) && !reserved.has(column.name));
  return settings.features?.filter((name) => !ofChallengers.includes(name)) ?? usable.map(({ name }) => name);
}

/** Each column's role. Being a group is not among them, since a group may be a feature too. */
export function rolesOf(settings: Settings, columns: ColumnInfo[]): Map<string, Role> {
  const { target, split } = settings;
  const { analysis, task, method } = setupOf(withDefaults(settings));
  const model = suppliedModel(settings);
  const roles = new Map<string | undefined, Role>(columns.map(({ name }) => [name, 'ignored']));
  for (const name of featuresOf(settings, columns)) roles.set(name, 'feature');
  for (const name of reservedColumns(analysis)) roles.set(name, 'u');
  for (const name of challengerColumns(analysis)) roles.set(name, 'challenger');
  for (const name of columnsOf(task.adds.settings, settings)) roles.set(name, 'task');
  for (const name of columnsOf(method.options, settings.method)) roles.set(name, 'split');
  if (split && split.kind !== 'random') roles.set(split.column, 'split');
  roles.set(split?.unit, 'unit');
  for (const output of OUTPUTS) roles.set(model[output], output);
  for (const [label, name] of Object.entries(model.probabilities ?? {})) roles.set(name, `probability:${label}`);
  roles.set(target, 'target');
  return new Map(columns.map(({ name }) => [name, roles.get(name)!]));
}

export function suppliedModel({ model }: Pick<Settings, 'model'>): Supplied {
  return model?.kind === 'supplied' ? model : { kind: 'supplied' };
}

/** A method of this kind. The options that the task gives every method are kept; those of one method go with it. */
export function methodOf({ task, method = { kind: 'split' } }: Settings, kind: MethodSettings['kind']): MethodSettings {
  const kept = Object.entries(method).filter(([key]) => TASKS[task].adds.method?.[key]);
  return { kind, ...Object.fromEntries(kept) } as MethodSettings;
}

export function probabilityColumn({ probabilities = {} }: Supplied, label: string): string | undefined {
  return Object.entries(probabilities).find(([key]) => foldLabel(key) === foldLabel(label))?.[1];
}

/** The outputs of a supplied model that have a control, for a target with so many levels. */
export function shownOutputs(setup: Setup, levels: number): Output[] {
  const { shown, outputs } = setup.task.supplied;
  return shown?.(setup, levels) ?? (Object.keys(outputs) as Output[]);
}

/** With one probability column and two classes, the other class is known without asking. */
export function withProbability(model: Supplied, classes: string[], label: string, column?: string): Supplied {
  const others = Object.entries(model.probabilities ?? {}).filter(([key]) => foldLabel(key) !== foldLabel(label));
  const entries = column === undefined ? others : [...others, [label, column]];
  const rest = classes.filter((name) => !entries.some(([key]) => foldLabel(key) === foldLabel(name)));
  return {
    kind: 'supplied',
    probabilities: entries.length ? Object.fromEntries(entries) : undefined,
    otherClass: entries.length === 1 && rest.length === 1 ? rest[0] : undefined,
  };
}

function modelWithout({ model }: Pick<Settings, 'model'>, name: string, classes: string[]): Settings['model'] {
  if (model?.kind !== 'supplied') return model;
  const label = Object.entries(model.probabilities ?? {}).find(([, column]) => column === name)?.[0];
  const output = OUTPUTS.find((key) => model[key] === name);
  if (label === undefined && !output) return model;
  const left = output ? { ...model, [output]: undefined } : withProbability(model, classes, label!);
  return left.probabilities || OUTPUTS.some((key) => left[key]) ? left : undefined;
}

/** Each of the options that name this column, as undefined. */
function cleared(options: Options = {}, values: Values | undefined, name: string): Values {
  const naming = Object.entries(options).filter(([key, schema]) => columnsOf({ [key]: schema }, values).includes(name));
  return Object.fromEntries(naming.map(([key]) => [key, undefined]));
}

/** A challenger that was no more than this column, name and all, goes with it. */
function challengersWithout({ challengers = [] }: Settings, name: string, classes: string[]): Settings['challengers'] {
  const left = challengers.flatMap((each) => {
    const model = modelWithout(each, name, classes);
    return !model && each.name === name ? [] : { ...each, model: model ?? { kind: 'supplied' as const } };
  });
  return left.length > 0 ? left : undefined;
}

/** The settings in which this column has no role but, perhaps, that of a default feature. */
export function withoutRole(settings: Settings, columns: ColumnInfo[], name: string): Settings {
  const { task, method, u } = setupOf(withDefaults(settings));
  const classes = levelsOf(columns.find((column) => column.name === settings.target));
  let { split } = settings;
  if (split?.unit === name) split = { ...split, unit: undefined };
  if (split && split.kind !== 'random' && split.column === name) split = { kind: 'random', unit: split.unit };
  return {
    ...settings,
    ...(settings.target === name && { target: undefined, ...task.target.guess?.(undefined) }),
    ...cleared(task.adds.settings, settings, name),
    method: settings.method && { ...settings.method, ...cleared(method.options, settings.method, name) },
    features: settings.features?.filter((feature) => feature !== name),
    model: modelWithout(settings, name, classes),
    challengers: challengersWithout(settings, name, classes),
    u: columnsOf(u.options, settings.u).includes(name) ? undefined : settings.u,
    split,
  };
}

/** The task stays if the column suits it. Otherwise it gives way to the first that the column suits. */
function taskFor(task: TaskName, column: ColumnInfo): TaskName {
  return [task, ...(Object.keys(TASKS) as TaskName[])].find((name) => TASKS[name].target.suits(column)) ?? task;
}

/** A supplied model's outputs are dropped, unless the new task adopts them. Where a target is optional, a measurement is dropped. */
export function withTask(settings: Settings, task: TaskName, target: ColumnInfo | undefined): Settings {
  if (task === settings.task) return settings;
  const { none, guess } = TASKS[task].target;
  const kept = none && target && target.distinct > FEW_VALUES ? undefined : target;
  const afresh = [settings.task, task].flatMap((name) => TASKS[name].startsAfresh ?? []);
  return {
    ...settings,
    ...Object.fromEntries(afresh.map((key) => [key, undefined])),
    ...(settings.model?.kind === 'supplied' && { model: undefined }),
    ...(none && !kept && { target: undefined }),
    challengers: undefined,
    ...guess?.(kept),
    ...TASKS[task].supplied.adopt?.(suppliedModel(settings)),
    task,
    groups: settings.groups?.map((group) =>
      typeof group === 'string'
        ? group
        : { column: group.column, cuts: group.cuts, period: group.period, merge: group.merge },
    ),
  };
}

/** The task to which a prediction leads, beside a target with this many values. */
export function invitingTask(levels: number): TaskName | undefined {
  return (Object.keys(TASKS) as TaskName[]).find((name) => TASKS[name].supplied.invites?.levels === levels);
}

function withTarget(settings: Settings, columns: ColumnInfo[], column: ColumnInfo): Settings {
  const { name } = column;
  const { prediction } = suppliedModel(settings);
  const hasProbability = columns.some((other) => other.name === prediction && other.min! >= 0 && other.max! <= 1);
  const invited = hasProbability ? invitingTask(column.distinct) : undefined;
  const next = withTask(settings, invited ?? taskFor(settings.task, column), column);
  return {
    ...next,
    ...TASKS[next.task].target.guess?.(column),
    target: name,
    groups: next.groups?.filter((group) => (typeof group === 'string' ? group : group.column) !== name),
    balanceOn: next.balanceOn?.filter((other) => other !== name),
  };
}

function withOutput(settings: Settings, output: Output, name: string): Settings {
  const setup = setupOf(withDefaults(settings));
  const model = { kind: 'supplied' as const, [output]: name };
  return { ...settings, model, ...setup.task.supplied.withOutput?.(setup, model) };
}

/** The output that this column would be as a new challenger's: the model's own, if that is one other column. */
export function rivalledOutput(settings: Settings, name: string): Output | undefined {
  const { challengers = [] } = settings;
  if (challengers.length >= MOST_CHALLENGERS || challengers.some((each) => each.name === name)) return undefined;
  const model = suppliedModel(settings);
  if (model.lower || model.upper || name === settings.target) return undefined;
  return (['prediction', 'score'] as const).find((output) => model[output] && model[output] !== name);
}

function withChallenger(settings: Settings, name: string): Settings | undefined {
  const output = rivalledOutput(settings, name);
  if (!output) return undefined;
  const { model } = withOutput({ ...settings, model: undefined }, output, name);
  return { ...settings, challengers: [...(settings.challengers ?? []), { name, model: model! }] };
}

/** The settings in which `column` has this role and no other. */
export function withRole(settings: Settings, columns: ColumnInfo[], column: ColumnInfo, role: Role): Settings {
  const { name } = column;
  const target = columns.find((other) => other.name === settings.target);
  const classes = levelsOf(target);
  const next = withoutRole(settings, columns, name);
  switch (role) {
    case 'task':
      return settings;
    case 'challenger':
      return withChallenger(next, name) ?? settings;
    case 'target':
      return withTarget(next, columns, column);
    case 'prediction': {
      const invited = TASKS[next.task].supplied.outputs.prediction ? undefined : invitingTask(classes.length);
      return withOutput(withTask(next, invited ?? next.task, target), role, name);
    }
    case 'lower':
    case 'upper':
    case 'score':
      return withOutput(next, role, name);
    case 'u':
      return { ...next, u: { kind: 'column', column: name } };
    case 'unit':
      return { ...next, split: { kind: 'random', ...next.split, unit: name } };
    case 'split': {
      const kind = column.type === 'category' ? 'column' : 'ordered';
      return { ...next, split: { kind, column: name, unit: next.split?.unit } };
    }
    case 'feature':
    case 'ignored': {
      const kept = new Set(featuresOf(next, columns));
      if (kept.has(name) === (role === 'feature')) return next;
      const names = columns.map((other) => other.name);
      return { ...next, features: names.filter((other) => kept.has(other) !== (other === name)) };
    }
    default:
      return { ...next, model: withProbability(suppliedModel(next), classes, role.replace('probability:', ''), name) };
  }
}
