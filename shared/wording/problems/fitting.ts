import { countOf, formatCount, formatNumber, formatSeconds } from '../../format';
import type { ProblemCatalogue } from '../words';

/** Work that can be too large for the memory. */
export type Work =
  | { kind: 'reading'; file: string }
  | { kind: 'linear'; columns: number }
  | { kind: 'boosting' }
  | { kind: 'fold-models'; count: number }
  | { kind: 'predicting' };

function workWords(work: Work): [subject: string, remedy: string] {
  switch (work.kind) {
    case 'reading':
      return [`Reading ${work.file}`, 'Close other programs, or save a copy with fewer rows or columns.'];
    case 'linear':
      return [
        `A linear model of ${work.columns} columns`,
        'Use fewer features, or boosting, which needs no column for each level of a category.',
      ];
    case 'boosting':
      return ['Boosting', 'Use fewer train rows, features or classes.'];
    case 'fold-models':
      return [`Keeping ${work.count} models`, 'Choose cv+, which keeps one for each fold.'];
    case 'predicting':
      return ['Predicting', 'Use fewer rows or classes.'];
  }
}

const gigabytes = (bytes: number): string => `${formatNumber(bytes / 1e9, 2)} GB`;

const moreRows = (byColumn: boolean): string =>
  byColumn
    ? 'Mark more rows so in the split column, or choose a random split.'
    : 'Raise that share of the split, or use more rows.';

/** What keeps a model from being fitted or calibrated, whatever the task. */
export const FITTING_PROBLEMS = {
  'too-few-rows/train': ({ rows, byColumn }: { rows: number; byColumn: boolean }) => ({
    message: `The split leaves ${countOf(rows, 'train row')}, too few to fit on.`,
    remedy: moreRows(byColumn),
  }),
  'too-few-rows/calibration': ({ byColumn }: { byColumn: boolean }) => ({
    message: 'The split leaves no calibration rows, so no threshold can be set.',
    remedy: moreRows(byColumn),
  }),
  'too-few-folds': ({ method, folds }: { method: string; folds: number }) => ({
    message: `${method} needs at least two folds, and these rows make ${folds}.`,
    remedy: 'Give more rows to training and calibration, or use a fold column with two values or more.',
  }),
  'unbounded-teacher': ({ rows, least }: { rows: number; least: number }) => ({
    message: `With ${countOf(rows, 'train row')} the surrogate's teacher is unbounded, so there is nothing to imitate. It needs ${formatCount(least)}.`,
    remedy: 'Remove the surrogate, lower the target coverage, or give more rows to training.',
    fixes: [{ label: 'Remove the surrogate', settings: { surrogate: undefined } }],
  }),
  'too-many-levels': ({ levels, most }: { levels: number; most: number }) => ({
    message: `Overlapping balance takes up to ${formatCount(most)} levels over all its columns, and these have ${formatCount(levels)}.`,
    remedy: 'Balance on fewer columns, or on columns with fewer levels.',
  }),
  'too-many-patterns': ({
    patterns,
    seconds,
    mostSeconds,
  }: {
    patterns: number;
    seconds: number;
    mostSeconds: number;
  }) => ({
    message: `The balanced columns have ${formatCount(patterns)} combinations of levels. Their overlapping thresholds would take about ${formatSeconds(seconds)} to set, and the limit is ${formatSeconds(mostSeconds)}.`,
    remedy: 'Balance on fewer columns, or on columns with fewer levels.',
  }),
  'not-enough-memory': ({ work, bytes, free }: { work: Work; bytes: number; free: number }) => {
    const [subject, remedy] = workWords(work);
    return {
      message: `${subject} would take about ${gigabytes(bytes)} of memory, and ${gigabytes(free)} is free.`,
      remedy,
    };
  },
  'too-large-to-fit': () => ({
    message: 'The target holds numbers too large to fit a model to.',
    remedy: 'Write it in larger units, choose the log scale, or list the value among the missing ones if it is a code.',
  }),
} satisfies ProblemCatalogue;
