import { whyNot } from '#shared/analysis/compatibility';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import { addedByTasks, setupOf, TASKS } from '#shared/specs/catalogue';
import { fieldsOf } from '#shared/specs/option';

const taskOptions = addedByTasks('settings');
const taskKeys = Object.fromEntries(fieldsOf(taskOptions).map(({ key, label }) => [key, label.toLowerCase()]));

/** The settings that can clash, by name. An earlier one disables choices of a later one, and never the reverse. */
export const PRECEDENCE = {
  task: 'task',
  model: 'model',
  method: 'method',
  u: 'difficulty',
  surrogate: 'surrogate',
  balance: 'balance',
  smallGroups: 'rule for small groups',
  calibrationConfidence: 'calibration confidence',
  repeats: 'repeats',
  ...(taskKeys as Record<keyof typeof taskOptions, string>),
} satisfies Partial<Record<keyof Settings, string>>;

export type RankedKey = keyof typeof PRECEDENCE;

const ORDER = Object.keys(PRECEDENCE) as RankedKey[];

export function isRanked(key: string): key is RankedKey {
  return Object.hasOwn(PRECEDENCE, key);
}

function after(key: RankedKey): RankedKey[] {
  return ORDER.slice(ORDER.indexOf(key) + 1);
}

/** Why an earlier setting rules this value out. */
export function reasonAgainst<Key extends RankedKey>(
  settings: Settings,
  key: Key,
  value: Settings[Key],
): string | undefined {
  const later = Object.fromEntries(after(key).map((name) => [name, undefined]));
  return whyNot({ ...settings, ...later }, { [key]: value });
}

export function suitsTask<Key extends RankedKey>({ task }: Settings, key: Key, value: Settings[Key]): boolean {
  return !whyNot({ task, [key]: value }, { task });
}

/** A change, with whatever the task changes along with it. */
function followed(settings: Settings, change: Partial<Settings>): Partial<Settings> {
  const next = { ...settings, ...change };
  const before = next.task === settings.task ? setupOf(withDefaults(settings)) : undefined;
  return { ...change, ...TASKS[next.task].follow?.(before, setupOf(withDefaults(next)), next) };
}

/** The settings after a change, with the later ones that it rules out back at their defaults. */
export function settled(settings: Settings, chosen: Partial<Settings>): { settings: Settings; reset: RankedKey[] } {
  const change = followed(settings, chosen);
  const next = { ...settings, ...change };
  const first = ORDER.find((key) => key in change);
  const reset: RankedKey[] = [];
  for (const key of first ? after(first) : []) {
    if (next[key] === undefined || !reasonAgainst(next, key, next[key])) continue;
    Object.assign(next, { [key]: undefined });
    reset.push(key);
  }
  return { settings: next, reset };
}
