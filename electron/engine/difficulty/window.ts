import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import { useNumbers } from '../data/columns';
import { gather, rowsWhere } from '../stats/rows';
import { countBelow, quantilesInPlace } from '../stats/select';
import type { Estimator } from './estimator';
import { rootMeanSquare, standardDeviation } from './spread';
import type { Query, TrainingErrors } from './training-errors';

/** The spread of the train rows that lie near a row along one column. */
export interface Window {
  kind: 'window';
  along: 'column' | 'prediction';
  of: 'residuals' | 'target';
  epsilon: number;
  minRows: number;
  /** Ascending. */
  positions: Float64Array;
  /** Running sums of the values and of their squares: entry i covers the positions before i. */
  sums: Float64Array;
  squares: Float64Array;
  /** The u of a row whose value in the column is missing. */
  whenMissing: number;
}

/** A robust spread times n^−1/5, the rate at which a smoother's best bandwidth shrinks. */
function automaticEpsilon(positions: Float64Array): number {
  if (positions.length < 2) return 0;
  const [lower, upper] = quantilesInPlace(positions.slice(), [0.25, 0.75]);
  const spread = Math.min(standardDeviation(positions), (upper - lower) / 1.349 || Infinity);
  return spread * positions.length ** -0.2;
}

export function fitWindow(options: DifficultyOf<'window'>, { training, rows, errors }: TrainingErrors): Window {
  const { of, minRows } = options;
  const along = options.column === undefined ? 'prediction' : 'column';
  const used = along === 'column' && of === 'target' ? rows : errors.rows;
  const position = along === 'column' ? gather(training.uColumns[0], used) : errors.prediction;
  const values = of === 'target' ? gather(training.y, used) : errors.residuals;
  const missing = rowsWhere(used.length, (i) => Number.isNaN(position[i]));
  const order = rowsWhere(used.length, (i) => !Number.isNaN(position[i])).sort(
    (a, b) => position[a] - position[b] || a - b,
  );
  const positions = gather(position, order);
  // The values are centred, since a variance from sums of squares loses digits when the mean is large.
  const centre = of === 'target' ? values.reduce((sum, value) => sum + value, 0) / values.length : 0;
  const sums = new Float64Array(order.length + 1);
  const squares = new Float64Array(order.length + 1);
  order.forEach((place, i) => {
    sums[i + 1] = sums[i] + (values[place] - centre);
    squares[i + 1] = squares[i] + (values[place] - centre) ** 2;
  });
  const spreadOf = of === 'target' ? standardDeviation : rootMeanSquare;
  const whenMissing = spreadOf(missing.length >= minRows ? gather(values, missing) : values);
  const epsilon = options.epsilon ?? automaticEpsilon(positions);
  return { kind: 'window', along, of, epsilon, minRows, positions, sums, squares, whenMissing };
}

/** The first index below `count` that passes, or `count`. Those after one that passes must pass too. */
function firstPassing(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function spreadAt({ of, epsilon, minRows, positions, sums, squares }: Window, x: number): number {
  const least = Math.min(minRows, positions.length);
  const nearest = firstPassing(positions.length - least, (i) => x - positions[i] <= positions[i + least] - x);
  const radius = Math.max(epsilon, x - positions[nearest], positions[nearest + least - 1] - x);
  // Rounding x ± radius must not drop the rows that set the radius.
  const bottom = Math.min(x - radius, positions[nearest]);
  const top = Math.max(x + radius, positions[nearest + least - 1]);
  const start = countBelow(positions, bottom);
  const end = firstPassing(positions.length, (i) => positions[i] > top);
  const count = end - start;
  const square = squares[end] - squares[start];
  if (of === 'residuals') return Math.sqrt(square / count);
  return Math.sqrt(Math.max(0, square - (sums[end] - sums[start]) ** 2 / count) / (count - 1));
}

export function measureWindow(window: Window, { inputs, rows, prediction }: Query): Float64Array {
  const position = window.along === 'column' ? gather(inputs.uColumns[0], rows) : prediction;
  return position.map((x) =>
    Number.isNaN(x) || window.positions.length < 2 ? window.whenMissing : spreadAt(window, x),
  );
}

export const slidingWindow: Estimator<DifficultyOf<'window'>, Window> = {
  fit: fitWindow,
  measure: measureWindow,
  stored: ({ number, floats, uColumnCount }) =>
    z
      .strictObject({
        kind: z.literal('window'),
        along: z.literal(uColumnCount > 0 ? 'column' : 'prediction'),
        of: z.enum(['residuals', 'target']),
        epsilon: number,
        minRows: z.int().min(2),
        positions: floats.refine((values) => values.every((value, i) => i === 0 || values[i - 1] <= value)),
        sums: floats,
        squares: floats,
        whenMissing: number,
      })
      .refine(({ positions, sums, squares }) => [sums, squares].every(({ length }) => length === positions.length + 1)),
  readColumn: (table, _, name) => useNumbers(table, name, 'u.column', true).values,
  learnsFromErrors: true,
  holdsRows: true,
};
