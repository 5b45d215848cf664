/** What a regression model says of some rows, before calibration; on the scale that is fitted. */
export interface Band {
  prediction: Float64Array;
  /** The ends that calibration moves, low ≤ high: two quantiles for CQR, else both are the prediction. */
  low: Float64Array;
  high: Float64Array;
  /** Positive and finite, with its floor applied. */
  u: Float64Array;
}

/** What a classifier says of some rows. */
export interface Beliefs {
  /** rows × classes, row by row. */
  probabilities: Float64Array;
  /** From a surrogate, laid out alike: how surely each class is in its teacher's set. These are scored instead. */
  memberships?: Float64Array;
  u: Float64Array;
}
