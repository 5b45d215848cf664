/** For every key of a record, what may be published of its value. The compiler refuses a list that misses a key. */
export type AllowList<Shape, Context> = {
  [Key in keyof Required<Shape>]: (value: Exclude<Shape[Key], undefined>, context: Context) => Shape[Key];
};

/** For a value that says nothing about any group's rows. */
export function asIs<Value>(value: Value): Value {
  return value;
}

/** Makes a copy of a record from its allow-list. A key that the list doesn't have is left out. */
export function allowing<Shape extends object, Context>(
  list: AllowList<Shape, Context>,
): (record: Shape, context: Context) => Shape {
  const rules = new Map(Object.entries<(value: never, context: Context) => unknown>(list));
  return (record, context) =>
    Object.fromEntries(
      Object.entries(record).flatMap(([key, value]) => {
        const shown = value === undefined ? undefined : rules.get(key)?.(value as never, context);
        return shown === undefined ? [] : [[key, shown]];
      }),
    ) as Shape;
}

/** The keys that name a line of results. */
export const GROUP_NAME = { by: asIs, pairs: asIs, label: asIs };
