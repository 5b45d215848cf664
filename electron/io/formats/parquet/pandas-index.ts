import type { FileMetaData } from 'hyparquet';
import { parse } from 'jsonc-parser';
import { z } from 'zod';

/** The column in which pandas stores an index that has no name. */
export const UNNAMED_INDEX = /^__index_level_\d+__$/;

/** An index of evenly spaced whole numbers is stored as this description, and not as a column. */
const range = z.object({ name: z.string().nullable(), start: z.int(), step: z.int() });
const pandasMetadata = z.object({ index_columns: z.array(z.union([z.string(), range])) });

export type IndexLevel = string | z.infer<typeof range>;

/** The levels of the index of a table that pandas wrote: names of columns, or ranges. */
export function pandasIndex({ key_value_metadata: entries = [] }: FileMetaData): IndexLevel[] {
  const json = entries.find(({ key }) => key === 'pandas')?.value;
  // Python writes NaN and Infinity among the attributes, which JSON.parse would refuse.
  const parsed: unknown = json && parse(json);
  return pandasMetadata.safeParse(parsed).data?.index_columns ?? [];
}
