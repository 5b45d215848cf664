import * as z from 'zod';
import { columnName, count } from './fields';

const floor = z.number().positive().optional().describe('u is never less than this.');

export const difficultySchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('none'), floor }),
  z.strictObject({ kind: z.literal('column'), column: columnName, floor }),
  z.strictObject({ kind: z.literal('likelihood'), floor }),
  z.strictObject({
    kind: z.literal('window'),
    column: columnName.optional().describe('The column that the window slides along; the prediction if absent.'),
    epsilon: z.number().positive().optional().describe('Half the width of the window; automatic if absent.'),
    minRows: count(2, 1_000_000).default(30),
    of: z.enum(['residuals', 'target']).default('residuals'),
    floor,
  }),
  z.strictObject({ kind: z.literal('knn'), neighbours: count(2, 1000).default(50), floor }),
  z.strictObject({ kind: z.literal('quantile-range'), floor }),
  z.strictObject({
    kind: z.literal('perturbation'),
    sigma: z.number().positive().default(0.1).describe("The noise, as a share of each feature's spread."),
    draws: count(2, 1000).default(20),
    floor,
  }),
  z.strictObject({
    kind: z.literal('ensemble'),
    members: count(2, 1000).optional().describe("Bootstrap refits. Absent: 10, or a forest's own trees."),
    columns: z.array(columnName).min(2).optional().describe('Prediction columns of the file, in place of refits.'),
    floor,
  }),
  z.strictObject({ kind: z.literal('entropy'), floor }),
  z.strictObject({ kind: z.literal('margin'), floor }),
  z.strictObject({ kind: z.literal('auto'), floor }),
]);

export type Difficulty = z.output<typeof difficultySchema>;
export type DifficultyOf<Kind extends Difficulty['kind']> = Extract<Difficulty, { kind: Kind }>;
