import type { Query } from '../../difficulty/training-errors';
import { predictModel, type FittedModel } from '../../learners/model';
import { gather } from '../../stats/rows';
import { predictHalfWidths, type HalfWidths } from './half-widths';

/** Where the two ends of a band come from. */
export type Ends =
  { kind: 'supplied' } | { kind: 'as-given' } | { kind: 'quantiles'; low: FittedModel; high: FittedModel } | HalfWidths;

/** Two quantile models can cross, as can a file's own ends. Swaps those that do, in place. */
export function sortEnds(low: Float64Array, high: Float64Array): { low: Float64Array; high: Float64Array } {
  for (let i = 0; i < low.length; i++) if (low[i] > high[i]) [low[i], high[i]] = [high[i], low[i]];
  return { low, high };
}

export function predictEnds(ends: Ends, query: Query): { low: Float64Array; high: Float64Array } {
  const { inputs, rows } = query;
  switch (ends.kind) {
    case 'supplied':
      return sortEnds(gather(inputs.lower!, rows), gather(inputs.upper!, rows));
    // The file's own ends are audited as they are, even out of order.
    case 'as-given':
      return { low: gather(inputs.lower!, rows), high: gather(inputs.upper!, rows) };
    case 'quantiles':
      return sortEnds(predictModel(ends.low, inputs.features, rows), predictModel(ends.high, inputs.features, rows));
    case 'half-widths':
      return predictHalfWidths(ends, query);
  }
}
