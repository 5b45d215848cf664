import type { Model } from '../analysis/model';
import type { Audit, Range } from './figures';
import type { GroupName } from './group-key';

export type Metric = 'auc' | 'brier' | 'absoluteError' | 'squaredError';

/** A challenger against the model, on the same test rows. A figure is null where the rows are too few to give it. */
export interface Comparison extends GroupName {
  challenger: string;
  metric: Metric;
  modelValue: number | null;
  challengerValue: number | null;
  /** The challenger's less the model's, with its 95% interval. */
  difference: number | null;
  ci: Range | null;
  pValue: number | null;
  /** Holm, over every comparison of the run. */
  adjustedPValue: number | null;
  /** Of the challenger. */
  verdict: 'better' | 'worse' | 'inconclusive';
}

/** A challenger's own audit, for everyone and each level. */
export interface ChallengerAudit extends Audit {
  name: string;
  /** With any automatic choice filled in. */
  model: Model;
}
