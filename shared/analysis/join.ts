import * as z from 'zod';
import { byName } from './by-name';
import { columnName } from './fields';
import { importSchema } from './import';

export const joinKeysSchema = z.union([columnName, z.array(columnName), byName(columnName)]);

export type JoinKeys = z.input<typeof joinKeysSchema>;

/** A key column's name in the table, and its name in the joined file. */
export type KeyPair = [left: string, right: string];

export function keyPairs(on: JoinKeys): KeyPair[] {
  if (typeof on === 'string') return [[on, on]];
  return Array.isArray(on) ? on.map((name) => [name, name]) : Object.entries(on);
}

/** The shortest way to write the pairs. */
export function joinKeysOf(pairs: KeyPair[]): JoinKeys {
  if (pairs.some(([left, right]) => left !== right)) return Object.fromEntries(pairs);
  return pairs.length === 1 ? pairs[0][0] : pairs.map(([name]) => name);
}

/** A file whose columns are added to the table. `File` is a path, or a handle in the renderer. */
export interface Join<File> {
  data: File;
  /** While a draft has no key yet, this is an empty list. */
  on: JoinKeys;
  import?: z.input<typeof importSchema>;
  /** Takes the place of `data` for the new rows. */
  newData?: File;
  dataSha256?: string;
}

/** The joins of a draft, whose files are named as `file` describes. */
export function joinsSchema<File>(file: z.ZodType<File>): z.ZodType<Join<File>[]> {
  return z.array(
    z.strictObject({
      data: file,
      on: joinKeysSchema,
      import: importSchema.optional(),
      newData: file.optional(),
      dataSha256: z.string().optional(),
    }),
  );
}

/** A join as the analysis file holds it. */
export const joinSchema = z.strictObject({
  data: z.string().min(1).describe('The table whose columns are added, relative to this file.'),
  on: joinKeysSchema
    .refine((on) => keyPairs(on).length > 0, 'Name a key column.')
    .describe('The key: a column that both files have, a list of them, or {"name in data": "name in this file"}.'),
  import: importSchema.optional(),
  newData: z.string().min(1).optional().describe('The table to join to the new rows, if it is another one.'),
  dataSha256: z.string().optional(),
});

export function withJoinFiles<From, To>(joins: Join<From>[], convert: (file: From) => To): Join<To>[] {
  return joins.map(({ data, newData, ...rest }) => ({
    data: convert(data),
    ...rest,
    ...(newData !== undefined && { newData: convert(newData) }),
  }));
}

/** Every table that an analysis reads. */
export function tablesOf<File>({
  data,
  newData,
  join = [],
}: {
  data: File;
  newData?: File;
  join?: Join<File>[];
}): File[] {
  return [{ data, newData }, ...join].flatMap((files) =>
    files.newData === undefined ? [files.data] : [files.data, files.newData],
  );
}

/** The files that hold a saved calibration's joined columns for later rows. They are stacked; none skips the join. */
export interface LaterFiles<File> {
  data: File[];
  import?: Join<File>['import'];
}

/** Why rows have no partner. */
export interface Unmatched {
  rows: number;
  blankKeys: number;
  /** Some would have one if leading zeros did not count. */
  byLeadingZeros: boolean;
}
