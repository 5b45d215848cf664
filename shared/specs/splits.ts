import * as z from 'zod';
import { columnName } from '../analysis/fields';
import { formatName } from '../format';
import { option } from './option';
import type { Spec } from './spec';

const part = z.number().min(0).lt(1).optional();
const shares = {
  train: option(part.describe('Share of rows. Default 0.5, or 0 when nothing is fitted.'), {
    label: 'Train',
    percent: true,
  }),
  calibration: option(part.describe('Share of rows. Default: half of those left.'), {
    label: 'Calibration',
    hint: 'The rest are test rows.',
    percent: true,
  }),
};

/** The options of every split. */
export const SPLIT_OPTIONS = {
  unit: option(columnName.optional(), {
    label: 'Patient id',
    hint: 'Rows that share it stay in one part, and count once in the audit.',
    absent: 'None: each row is a different case',
    columns: [],
  }),
};

export const SPLITS = {
  random: {
    label: 'At random',
    sentence: 'Deals the rows into train, calibration and test, within each group.',
    guarantee: 'Holds for new rows that are like the rows of this file.',
    options: shares,
  },
  column: {
    label: 'From a column',
    sentence: 'Reads train, calibration or test from a column of the file.',
    guarantee: 'Holds only if the calibration and test rows are alike, as a random split makes them.',
    options: {
      column: option(columnName, {
        label: 'Column that names the part',
        columns: ['category'],
        likely: ({ levels = [] }) => levels.some(([level]) => /^(calibration|test)$/i.test(level)),
      }),
    },
  },
  ordered: {
    label: 'Oldest first',
    sentence: 'Trains on the oldest rows and tests on the newest, to show drift.',
    guarantee: 'None: later rows need not be like earlier ones.',
    options: {
      column: option(columnName, {
        label: 'In order of',
        columns: ['date', 'number'],
        likely: ({ type }) => type === 'date',
      }),
      ...shares,
    },
    voids: ({ analysis: { split } }) => ({
      code: 'ordered-split',
      reason: `the rows were split in order${split.column ? ` of ${formatName(String(split.column))}` : ''}, and later rows need not be like earlier ones`,
    }),
  },
} satisfies Record<string, Spec>;
