/**
 * Features by column, each as long as the table and in shared memory; NaN is missing. Learners take this with a list
 * of rows, and learn everything (bins, scales, fills, which levels exist) from those rows alone.
 */
export interface Features {
  columns: Float64Array[];
  /** 0 for a number. For a category, its values are codes below this count. */
  levelCounts: number[];
}

/** All that a fitted model reads of a table. Arrays are as long as the table, and on the scale that is fitted. */
export interface Inputs {
  features: Features;
  /** The file's own outputs, for a `supplied` model. */
  prediction?: Float64Array;
  lower?: Float64Array;
  upper?: Float64Array;
  /** One column for each class, in the order of the class codes. */
  probabilities?: Float64Array[];
  score?: Float64Array;
  /** The columns that u names: its `column` or its `columns`. */
  uColumns: Float64Array[];
  /** For randomised sets: what fixes each row's draw, in place of its number. */
  rowKeys?: Int32Array;
}

export interface Training extends Inputs {
  /** The target, or its class code. NaN on every row that fitting must not see. */
  y: Float64Array;
  /** 0 outside classification. */
  classCount: number;
  /** With a `unit`, each row's unit: its rows must stay together in any fold or held-out part. */
  units?: Int32Array;
}
