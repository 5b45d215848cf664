import * as z from 'zod';
import { DEFAULTS, withDefaults } from '#shared/analysis/complete';
import { DIFFICULTY_OPTIONS } from '#shared/analysis/difficulty';
import { type Settings, settingsSchema } from '#shared/analysis/schema';
import { setupOf } from '#shared/specs/catalogue';
import { type Field, fieldsOf, neededColumn } from '#shared/specs/option';
import type { Options, Spec, Values } from '#shared/specs/spec';
import { SPLIT_OPTIONS } from '#shared/specs/splits';
import type { ColumnInfo } from '#shared/table-info';
import type { NumberRange } from '../parts/number-range';

/** Whose options: those of a choice, the task's top-level keys, or the top-level keys listed. */
export type Holder = 'model' | 'method' | 'u' | 'split' | 'task' | (keyof Settings)[];

/** The key under which the options are kept; undefined for top-level ones. */
export function keyOf(holder: Holder): 'model' | 'method' | 'u' | 'split' | undefined {
  return typeof holder === 'string' && holder !== 'task' ? holder : undefined;
}

export function valuesOf(settings: Settings, holder: Holder): Values {
  const key = keyOf(holder);
  return key ? (settings[key] ?? {}) : settings;
}

/** The options that have a control under these settings. */
export function shownFields(settings: Settings, holder: Holder): Field[] {
  const setup = setupOf(withDefaults(settings));
  const { task, model, method, u, split } = setup;
  const options: Options | undefined = Array.isArray(holder)
    ? Object.fromEntries(holder.map((key) => [key, settingsSchema.shape[key]]))
    : {
        task: task.adds.settings,
        model: { ...model.options, ...(!model.fitted && task.adds.model) },
        method: { ...method.options, ...task.adds.method },
        u: { ...u.options, ...DIFFICULTY_OPTIONS },
        split: { ...split.options, ...SPLIT_OPTIONS },
      }[holder];
  return fieldsOf(options).filter(({ shown }) => shown?.(setup) ?? true);
}

/** The change that sets one option. Any option that it hides is dropped, so that none acts unseen. */
export function tuned(settings: Settings, holder: Holder, option: string, value: unknown): Partial<Settings> {
  const key = keyOf(holder);
  const changeOf = (values: Values): Partial<Settings> =>
    key ? { [key]: { kind: withDefaults(settings)[key].kind, ...settings[key], ...values } } : values;
  const values = { [option]: !key && value === (DEFAULTS as Values)[option] ? undefined : value };
  const left = shownFields({ ...settings, ...changeOf(values) }, holder).map((field) => field.key);
  for (const field of shownFields(settings, holder)) if (!left.includes(field.key)) values[field.key] = undefined;
  return changeOf(values);
}

/** What a choice starts with. A column that it needs stops being a feature, so only a likely one is taken unasked. */
export function startingOptions(spec: Spec, columns: ColumnInfo[]): Values | undefined {
  const needed = neededColumn(spec);
  if (!needed) return {};
  const fitting = columns.filter(({ type }) => !needed.columns!.length || needed.columns!.includes(type));
  return fitting.length ? { [needed.key]: fitting.find((column) => needed.likely?.(column))?.name ?? '' } : undefined;
}

/** The range of a number as it is typed, or undefined if the option is no number. */
export function rangeOf({ schema, percent }: Field): NumberRange | undefined {
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = z.toJSONSchema(schema, { io: 'input' });
  if (type !== 'number' && type !== 'integer') return undefined;
  const limit = (value: unknown): number | undefined =>
    typeof value === 'number' && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value * (percent ? 100 : 1) : undefined;
  const [min, max, above, below] = [minimum, maximum, exclusiveMinimum, exclusiveMaximum].map(limit);
  return { whole: type === 'integer', min, max, above, below };
}
