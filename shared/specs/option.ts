import * as z from 'zod';
import type { Choice, ColumnFacts, Options, Setup, Spec, Values } from './spec';

/** How an option appears on screen. Its type and its range are read from its schema. */
export interface Control {
  label: string;
  hint?: string;
  /** A hint that depends on the settings, shown in its place. */
  hintFor?(setup: Setup): string;
  /** What leaving it empty means. */
  absent?: string | ((setup: Setup) => string);
  shown?(setup: Setup): boolean;
  /** It stands beside its choice, not under "More options". */
  main?: true;
  /** A change of it refits nothing, so the app runs it without being asked. */
  quick?: true;
  /** A share, typed in per cent. */
  percent?: true;
  /** A box to tick, and the value that a tick stands for. */
  ticked?: true | string;
  choices?: Record<string, Choice>;
  /** It names a column, or several, of these types; of any type if the list is empty. They stop being features. */
  columns?: ColumnFacts['type'][];
  /** Its column stays a feature, and may have gaps. */
  staysFeature?: true;
  /** Whether a column looks made for it, and can be taken unasked. */
  likely?(column: ColumnFacts): boolean;
  /** One of the values of the target, or of its group's column. */
  level?: true;
  /** It may also be several of them, or a range of numbers. */
  several?: true;
  /** A list of weights: the label of each. */
  weights?(setup: Setup): string[];
}

const controls = new WeakMap<z.ZodType, Control>();

/** A schema with a control. In the JSON Schema the control's words describe it, unless it has its own. */
export function option<Schema extends z.ZodType>(schema: Schema, control: Control): Schema {
  const { label, hint, absent, ticked } = control;
  const described = schema.describe(
    schema.description ??
      [
        typeof ticked === 'string' && `"${ticked}":`,
        `${label}.`,
        hint,
        control.percent && 'Written as a share: 0.5 is 50%.',
        typeof absent === 'string' && `Default: ${absent.replace('None: ', '').toLowerCase()}.`,
      ]
        .filter(Boolean)
        .join(' '),
  );
  controls.set(described, control);
  return described;
}

export interface Field extends Control {
  key: string;
  schema: z.ZodType;
  /** The options inside it, if it is an object. */
  inner?: Options;
}

/** The options that have a control. */
export function fieldsOf(options: Options = {}): Field[] {
  return Object.entries(options).flatMap(([key, schema]) => {
    const control = controls.get(schema);
    const bare = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
    return control ? [{ ...control, key, schema, inner: bare instanceof z.ZodObject ? bare.shape : undefined }] : [];
  });
}

/** The columns that these values name, in the options that `include` accepts. By default, those that stop being features. */
export function columnsOf(
  options: Options | undefined,
  values: Values = {},
  include = (field: Field): boolean => !field.staysFeature,
): string[] {
  return fieldsOf(options).flatMap((field) => {
    const value = values[field.key];
    if (field.inner) return columnsOf(field.inner, value as Values, include);
    return field.columns && include(field) && value !== undefined ? (value as string | string[]) : [];
  });
}

/** The option that names a column which the choice can't do without. */
export function neededColumn({ options }: Spec): Field | undefined {
  return fieldsOf(options).find(({ columns, schema }) => columns && schema instanceof z.ZodString);
}

/** The same specs, in the order in which to offer them. */
export function inOrder<Specs extends Record<string, Spec>>(specs: Specs): Specs {
  const entries = Object.entries(specs).sort(([, a], [, b]) => (a.position ?? Infinity) - (b.position ?? Infinity));
  return Object.fromEntries(entries) as Specs;
}

export function enumOf<Kind extends string>(specs: Record<Kind, Choice>): z.ZodEnum<{ [K in Kind]: K }> {
  return z.enum(Object.keys(specs) as Kind[]);
}

type Variant<Kind extends string, S, Common extends Options> = z.ZodObject<
  { kind: z.ZodLiteral<Kind> } & (S extends { options: infer Own extends Options } ? Own : unknown) & Common,
  z.core.$strict
>;
type Variants<Specs, Common extends Options> = {
  [Kind in keyof Specs & string]: Variant<Kind, Specs[Kind], Common>;
}[keyof Specs & string];

/** The schema of `{ "kind": …, …options }` for any one of the specs. Each also takes the `common` options. */
export function unionOf<Specs extends Record<string, Spec>, Common extends Options = Record<never, never>>(
  specs: Specs,
  common?: Common,
): z.ZodDiscriminatedUnion<Variants<Specs, Common>[], 'kind'> {
  const [first, ...rest] = Object.entries(specs).map(([kind, { options }]) =>
    z.strictObject({ kind: z.literal(kind), ...options, ...common }),
  );
  return z.discriminatedUnion('kind', [first, ...rest]) as never;
}
