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
  notMissing: z
    .array(z.string())
    .optional()
    .describe('Marks, such as NA, that are a level in a column of categories. Among numbers they stay missing.'),
  wordValues: z
    .record(z.string(), z.number())
    .optional()
    .describe('The number that a word, such as "traces", stands for in every column of numbers.'),
  types: byName(z.enum(['number', 'category', 'date'])).optional(),
  unreadableAsMissing: z
    .array(z.string())
    .optional()
    .describe('Columns of numbers or dates in which any other cell is missing.'),
  percentAsFraction: z
    .boolean()
    .optional()
    .describe(
      'Read 12% as 0.12, or as 12. If absent, the text 12% is 12, and a workbook keeps the 0.12 that it stores.',
    ),
  dateOrder: z.enum(['day-first', 'month-first']).optional(),
  sheet: z
    .string()
    .optional()
    .describe('The sheet of an .xlsx file; if absent, the first visible one that holds a table.'),
  rowNames: z.boolean().optional().describe('Whether each row starts with a row name that the header leaves out.'),
  keepAllRows: z
    .boolean()
    .optional()
    .describe('Read as data even the rows that look like units, descriptions, totals or notes.'),
});

export type ImportOptions = z.output<typeof importSchema>;

/** The options that say what the columns mean, which carry over to a new file. How a file was saved does not. */
export function columnMeanings(options: ImportOptions = {}): ImportOptions {
  const { missing, notMissing, wordValues, types, unreadableAsMissing, percentAsFraction } = options;
  return { missing, notMissing, wordValues, types, unreadableAsMissing, percentAsFraction };
}
