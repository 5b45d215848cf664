import * as z from 'zod';
import { byName } from './by-name';
import { count } from './fields';

/** Overrides of the reader's guesses. */
export const importSchema = z.strictObject({
  delimiter: z.string().min(1).max(1).optional(),
  decimal: z.enum(['.', ',']).optional(),
  encoding: z.string().optional(),
  headerRow: count(1, 10_000).optional().describe('The line that holds the column names, from 1.'),
  missing: z.array(z.string()).optional().describe('Further marks that mean "missing".'),
  types: byName(z.enum(['number', 'category', 'date'])).optional(),
  unreadableAsMissing: z
    .array(z.string())
    .optional()
    .describe('Columns of numbers or dates in which any other cell is missing.'),
  percentAsFraction: z.boolean().optional().describe('Read 12% as 0.12. By default it is 12.'),
  dateOrder: z.enum(['day-first', 'month-first']).optional(),
  sheet: z.string().optional().describe('The sheet of an .xlsx file; the first if absent.'),
});

export type ImportOptions = z.output<typeof importSchema>;
