import * as z from 'zod';

/**
 * Adds a rule that relates the parts of a value. Unlike `refine`, it runs only if the parts themselves passed, and it
 * does not make zod encode them twice.
 */
export function where<S extends z.ZodType>(
  schema: S,
  fault: string,
  holds: (value: z.output<S>) => boolean,
): z.ZodPipe<S, z.ZodType<z.output<S>, z.output<S>>> {
  return z.pipe(
    schema,
    z.custom<z.output<S>>((value) => holds(value as z.output<S>), fault),
  );
}

export function nonEmpty<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return where(z.array(item), 'an empty list', (items) => items.length > 0);
}

/** JSON has no ±∞ or NaN, so those are stored as text. */
export const number: z.ZodType<number> = z.union([
  z.number(),
  z.codec(z.enum(['Infinity', '-Infinity', 'NaN']), z.literal([Infinity, -Infinity, NaN]), {
    decode: Number,
    encode: (value) => String(value) as 'NaN',
  }),
]);

export const count = z.int().min(0);

export const share = z.number().min(0).max(1);

/** A typed array is stored as the base64 of its little-endian bytes. */
function typedArray<T extends Float64Array | Int32Array>(
  ArrayClass: (new (length: number) => T) & { BYTES_PER_ELEMENT: number },
): z.ZodType<T> {
  return z.codec(
    z.string(),
    z.custom<T>((value) => value instanceof ArrayClass),
    {
      decode(base64, { issues }) {
        const bytes = Buffer.byteLength(base64, 'base64');
        const array = new ArrayClass(Math.floor(bytes / ArrayClass.BYTES_PER_ELEMENT));
        // Node skips characters that are not base64, which shows as too few bytes.
        if (Buffer.from(array.buffer).write(base64, 'base64') !== bytes || base64.length % 4 !== 0)
          issues.push({ code: 'custom', message: 'unreadable numbers', input: base64 });
        return array;
      },
      encode: (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('base64'),
    },
  );
}

export const ints = typedArray<Int32Array>(Int32Array);

export const floats = where(typedArray<Float64Array>(Float64Array), 'NaN', (values) => !values.includes(NaN));

export const ascendingFloats = where(floats, 'numbers out of order', (values) =>
  values.every((value, i) => i === 0 || values[i - 1] <= value),
);

/** Whether every one is a valid index into a list of `length` items. */
export function areIndices(indices: ArrayLike<number>, length: number): boolean {
  for (let i = 0; i < indices.length; i++) if (indices[i] < 0 || indices[i] >= length) return false;
  return true;
}

export function indices(length: number): z.ZodType<Int32Array> {
  return where(ints, 'an index out of range', (values) => areIndices(values, length));
}

export const counts = where(ints, 'a negative count', (values) => areIndices(values, Infinity));

export function areDistinct(items: readonly unknown[]): boolean {
  return new Set(items).size === items.length;
}

export const labels = where(z.array(z.string()), 'a repeated label', areDistinct);

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const LENGTHS = 'lengths that disagree';
