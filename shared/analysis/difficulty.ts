import * as z from 'zod';
import * as difficulties from '../specs/difficulty';
import { inOrder, option, unionOf } from '../specs/option';

/** The options of every u. */
export const DIFFICULTY_OPTIONS = {
  floor: option(z.number().positive().optional(), {
    label: 'Floor',
    hint: 'No row counts as easier than this.',
    absent: ({ u }) => (u.source === 'file' ? 'None' : 'Automatic'),
    shown: ({ u }) => Boolean(u.source ?? u.automatic),
  }),
};

export const difficultySchema = unionOf(inOrder(difficulties), DIFFICULTY_OPTIONS);

export type Difficulty = z.output<typeof difficultySchema>;
export type DifficultyOf<Kind extends Difficulty['kind']> = Extract<Difficulty, { kind: Kind }>;
