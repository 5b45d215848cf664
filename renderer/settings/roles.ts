import { withDefaults } from '#shared/analysis/complete';
import { isUsable, reservedColumns } from '#shared/analysis/roles';
import type { Settings, Task } from '#shared/analysis/schema';
import { foldLabel } from '#shared/names';
import type { ColumnInfo } from '#shared/table-info';

const OUTPUTS = ['prediction', 'lower', 'upper', 'score'] as const;
export type Output = (typeof OUTPUTS)[number];
export type Role = 'target' | Output | `probability:${string}` | 'u' | 'unit' | 'split' | 'feature' | 'ignored';

type Supplied = Extract<NonNullable<Settings['model']>, { kind: 'supplied' }>;

/** A number with more distinct values than this is a measurement, and not a code for a class or a group. */
export const FEW_VALUES = 12;

/** Whether a column with this role has no job of its own. */
export function isPlain(role: Role | undefined): role is 'feature' | 'ignored' {
  return role === 'feature' || role === 'ignored';
}

export function levelsOf(column: ColumnInfo | undefined): string[] {
  return column?.levels?.map(([level]) => level) ?? [];
}

export function featuresOf(settings: Settings, columns: ColumnInfo[]): string[] {
  const reserved = new Set(reservedColumns(withDefaults(settings)));
  const usable = columns.filter((column) => isUsable(column) && !reserved.has(column.name));
  return settings.features ?? usable.map(({ name }) => name);
}

/** Each column's role. Being a group is not among them, since a group may be a feature too. */
export function rolesOf(settings: Settings, columns: ColumnInfo[]): Map<string, Role> {
  const { target, split, method } = settings;
  const model = suppliedModel(settings);
  const roles = new Map<string | undefined, Role>(columns.map(({ name }) => [name, 'ignored']));
  for (const name of featuresOf(settings, columns)) roles.set(name, 'feature');
  for (const name of reservedColumns(withDefaults(settings))) roles.set(name, 'u');
  if (method?.kind === 'cv+') roles.set(method.foldColumn, 'split');
  if (split && split.kind !== 'random') roles.set(split.column, 'split');
  roles.set(split?.unit, 'unit');
  for (const output of OUTPUTS) roles.set(model[output], output);
  for (const [label, name] of Object.entries(model.probabilities ?? {})) roles.set(name, `probability:${label}`);
  roles.set(target, 'target');
  return new Map(columns.map(({ name }) => [name, roles.get(name)!]));
}

export function suppliedModel({ model }: Settings): Supplied {
  return model?.kind === 'supplied' ? model : { kind: 'supplied' };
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

function modelWithout(settings: Settings, name: string, classes: string[]): Settings['model'] {
  const { model } = settings;
  if (model?.kind !== 'supplied') return model;
  const label = Object.entries(model.probabilities ?? {}).find(([, column]) => column === name)?.[0];
  const output = OUTPUTS.find((key) => model[key] === name);
  if (label === undefined && !output) return model;
  const left = output ? { ...model, [output]: undefined } : withProbability(model, classes, label!);
  return left.probabilities || OUTPUTS.some((key) => left[key]) ? left : undefined;
}

function withoutRole(settings: Settings, name: string, classes: string[]): Settings {
  const { target, u, method } = settings;
  let { split } = settings;
  if (split?.unit === name) split = { ...split, unit: undefined };
  if (split && split.kind !== 'random' && split.column === name) split = { kind: 'random', unit: split.unit };
  const readByU = (u?.kind === 'column' && u.column === name) || (u?.kind === 'ensemble' && u.columns?.includes(name));
  return {
    ...settings,
    ...(target === name && { target: undefined, outlierValue: undefined }),
    ...(method?.kind === 'cv+' && method.foldColumn === name && { method: { ...method, foldColumn: undefined } }),
    features: settings.features?.filter((feature) => feature !== name),
    model: modelWithout(settings, name, classes),
    u: readByU ? undefined : u,
    split,
  };
}

function taskFor(task: Task, { type, distinct }: ColumnInfo): Task {
  if (task === 'outliers') return task;
  if (type === 'category' || distinct === 2) return 'classification';
  return type === 'number' && distinct > FEW_VALUES ? 'regression' : task;
}

/** A supplied model's outputs mean nothing to another task. */
export function withTask(settings: Settings, task: Task, target: ColumnInfo | undefined): Settings {
  if (task === settings.task) return settings;
  const fitted = settings.model?.kind === 'supplied' ? { model: undefined } : {};
  const labelled = !!target && target.distinct <= FEW_VALUES;
  const label = labelled ? { outlierValue: levelsOf(target).at(-1) } : { target: undefined };
  return { ...settings, ...fitted, ...(task === 'outliers' && label), task };
}

function withTarget(settings: Settings, column: ColumnInfo): Settings {
  const { name } = column;
  const task = taskFor(settings.task, column);
  return {
    ...withTask(settings, task, column),
    target: name,
    // Known outliers are the rarest label, as a rule.
    outlierValue: task === 'outliers' ? levelsOf(column).at(-1) : undefined,
    groups: settings.groups?.filter((group) => (typeof group === 'string' ? group : group.column) !== name),
    balanceOn: settings.balanceOn?.filter((other) => other !== name),
  };
}

function withOutput(settings: Settings, output: Output, name: string): Settings {
  const kept = settings.task === 'regression' ? suppliedModel(settings) : { kind: 'supplied' as const };
  const model: Supplied = { ...kept, [output]: name };
  const onlyEnds = model.lower && model.upper && !model.prediction && settings.method?.kind !== 'cqr';
  return { ...settings, model, ...(onlyEnds && { method: { kind: 'as-given' } }) };
}

/** The settings in which `column` has this role and no other. */
export function withRole(settings: Settings, columns: ColumnInfo[], column: ColumnInfo, role: Role): Settings {
  const { name } = column;
  const classes = levelsOf(columns.find((other) => other.name === settings.target));
  const next = withoutRole(settings, name, classes);
  switch (role) {
    case 'target':
      return withTarget(next, column);
    case 'prediction':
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
