import * as z from 'zod';
import { importSchema } from '#shared/analysis/import';
import { count, nonEmpty } from './codecs';

const file = z.strictObject({
  file: z.string(),
  sha256: z.string(),
  rows: count,
  notices: z.array(
    z.object({
      code: z.string(),
      message: z.string(),
      column: z.string().optional(),
      marks: z.array(z.string()).optional(),
    }),
  ),
});

const namePair = z.tuple([z.string(), z.string()]);

/** Its counts by group are dropped: a calibration may be passed on. */
const join = z.object({
  ...file.shape,
  parts: z.array(file.pick({ file: true, sha256: true })).optional(),
  on: nonEmpty(namePair),
  columns: z.array(namePair),
  import: importSchema,
  unmatched: count,
});

/** The table that a calibration was made from, with the files that were stacked in it or joined to it. */
export const source = file.extend({ parts: z.array(file).optional(), joins: z.array(join).optional() });
