import * as z from 'zod';

const AWKWARD = '__proto__';
const STAND_IN = '__proto__\0';

function renamed<T>(record: Record<string, T>, from: string, to: string): Record<string, T> {
  if (!Object.hasOwn(record ?? {}, from)) return record;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));
}

/** Values under the names of a file's columns or classes. `z.record` alone would drop one named `__proto__`. */
export function byName<T extends string>(value: z.ZodType<T, T>): z.ZodType<Record<string, T>, Record<string, T>> {
  return z
    .preprocess((given: Record<string, T>) => renamed(given, AWKWARD, STAND_IN), z.record(z.string(), value))
    .transform((record) => renamed(record, STAND_IN, AWKWARD));
}
