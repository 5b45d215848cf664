import { countOf, formatCount } from '../../format';
import { quotedValues } from '../quoted';
import type { At, ProblemCatalogue } from '../words';

export const OUTLIER_PROBLEMS = {
  'unknown-outlier-value': ({ value, levels }: { value: string; levels: string[] }, { column }: At<'column'>) => ({
    message: `No row of "${column}" is "${value}". It holds ${quotedValues(levels)}.`,
    remedy: 'Give the value that marks a known outlier, and spell it the same in every file.',
  }),
  'too-few-train-rows': ({ rows }: { rows: number }) => ({
    message: `A detector can't learn what is usual from ${countOf(rows, 'clean train row')}.`,
    remedy: 'Give a larger share of the rows to training, or use a file with more clean rows.',
  }),
  'too-many-features': ({ width, most }: { width: number; most: number }) => ({
    message: `The Mahalanobis detector takes up to ${formatCount(most)} features and category levels, and these make ${formatCount(width)}.`,
    remedy: 'Choose fewer features, or another detector.',
    fixes: [{ label: 'Choose the detector automatically', settings: { model: { kind: 'auto' } } }],
  }),
} satisfies ProblemCatalogue;
