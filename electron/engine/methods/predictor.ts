import type { ReferenceDistribution } from '../audit/reference-distribution';
import type { CalibrationBasis } from '../calibration/basis';
import type { Fences } from '../stats/fences';
import type { FoldModels } from './cross-conformal/fold-models';
import type { Surrogate } from './surrogates/surrogate';

/** Whatever was fitted: plain data, which threads share and a saved calibration stores. */
export type Predictor = { kind: 'single'; model: unknown } | FoldModels | { kind: 'surrogate'; surrogate: Surrogate };

/**
 * All that is needed to answer for a row of any table. A run answers its test rows from this, and saving stores it,
 * so the two can't disagree.
 */
export interface Calibration extends CalibrationBasis {
  predictor: Predictor;
  /** Absent when nothing was calibrated. */
  reference?: ReferenceDistribution;
  fences: Fences[];
}
