import * as z from 'zod';

// The renderer's content security policy forbids the `eval` that zod would otherwise use.
z.config({ jitless: true });

export const columnName = z.string().min(1);

/** A level or a class. People write `1` and `true` unquoted as often as quoted. */
export const label = z.union([z.string(), z.number(), z.boolean()]);

export const share = z.number().gt(0).lt(1);

export const portion = z.number().gt(0).max(1);

export function count(least: number, most: number): z.ZodInt {
  return z.int().min(least).max(most);
}
