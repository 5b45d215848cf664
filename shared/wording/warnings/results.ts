import type { Analysis, TaskName } from '../../analysis/schema';
import { formatName, formatNumber } from '../../format';
import type { DriftTest } from '../../results/diagnostics';
import { driftedNames } from '../diagnostics';
import { rateScale, TERMS, termsFor } from '../terms';
import type { WarningCatalogue } from '../words';

/** A mean width or set size, and the one that it is held against. */
type Sizes = { task: TaskName; size: number; without: number };

/** What the figures of any task call for. */
export const RESULT_WARNINGS = {
  'challenger-leakage': ({ name }: { name: string }) => ({
    serious: true,
    message: `The challenger "${formatName(name)}" is fitted on a feature that all but gives the outcome away, so the comparison flatters it. Run it as the model to see which feature that is.`,
  }),
  'no-test-rows': () => ({ serious: true, message: 'The split leaves no test rows, so nothing was audited.' }),
  'no-better-than-no-model': ({ task, size, without }: Sizes) => ({
    message: `The model does no better than none: its ${TERMS[task].answers} have a mean ${TERMS[task].size} of ${formatNumber(size)}, and one guess for everyone needs ${formatNumber(without)}.`,
  }),
  'wasteful-u': ({ task, size, without }: Sizes) => ({
    message: `With this u the mean ${TERMS[task].size} is ${formatNumber(size)}; with none it is ${formatNumber(without)}. Keep it only if it evens out coverage.`,
    fixes: [{ label: 'Use no u', settings: { u: { kind: 'none' } } }],
  }),
  ties: ({ coverage, analysis }: { coverage: number; analysis: Analysis }) => ({
    message: `Many calibration scores tie with the threshold, as rounded data does, and ties fall on the cautious side. That takes ${termsFor(analysis).theRate} to ${rateScale(analysis).text({ coverage })}, better than the ${termsFor(analysis).goal}.`,
  }),
  drift: ({ rows, tests, effect }: { rows: 'test' | 'new'; tests: DriftTest[]; effect: number }) => ({
    serious: effect >= 0.1,
    message: `The ${rows} rows differ from the calibration rows in ${driftedNames(tests)}. The guarantee assumes that they are alike.`,
  }),
} satisfies WarningCatalogue;
