import type { Features, Inputs, Training } from '../data/inputs';
import type { Examples, Learner } from '../learners/job';
import type { FittedModel } from '../learners/model';
import { allRows, gather, gatherInts, type Rows } from '../stats/rows';

/** Train rows with their cross-validated predictions, and y minus those. */
export interface HeldOutErrors {
  rows: Rows;
  prediction: Float64Array;
  residuals: Float64Array;
  /** What each member of an average predicted. */
  members?: Float64Array[];
}

/** What a u is learned from. */
export interface TrainingErrors {
  training: Training;
  rows: Rows;
  errors: HeldOutErrors;
  /** Absent for a supplied model. */
  learner?: Learner;
  alpha: number;
  seed: number;
}

/** Rows whose u is wanted. */
export interface Query {
  inputs: Inputs;
  rows: Rows;
  /** One number for each row; with classes, each row's probabilities in turn. */
  prediction: Float64Array;
  /** What each member of an average predicts. */
  members?: Float64Array[];
  /** Absent for a supplied model. */
  model?: FittedModel;
}

export const FITTING_U = 'Estimating difficulty';

export function errorsOf(
  y: Float64Array,
  rows: Rows,
  prediction: Float64Array,
  members?: Float64Array[],
): HeldOutErrors {
  return { rows, prediction, members, residuals: prediction.map((value, i) => y[rows[i]] - value) };
}

/** The features of these rows alone, as rows 0, 1, 2…, with the prediction as one more: errors often grow with it. */
export function withPrediction({ columns, levelCounts }: Features, rows: Rows, prediction: Float64Array): Features {
  const picked = columns.map((column) => {
    const values = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]];
    return values;
  });
  return { columns: [...picked, prediction], levelCounts: [...levelCounts, 0] };
}

/** The errors as a table of their own, to fit a model of the residuals on. */
export function residualExamples({ training, errors }: TrainingErrors): { examples: Examples; rows: Rows } {
  const { features, units } = training;
  return {
    examples: {
      features: {
        columns: [...features.columns.map((column) => gather(column, errors.rows)), errors.prediction],
        levelCounts: [...features.levelCounts, 0],
      },
      y: errors.residuals,
      units: units && gatherInts(units, errors.rows),
    },
    rows: allRows(errors.rows.length),
  };
}

/** A u that is read off each row's class probabilities. */
export function fromProbabilities(
  { rows, prediction }: Query,
  measure: (probabilities: Float64Array, from: number, classes: number) => number,
): Float64Array {
  const classes = prediction.length / rows.length;
  return new Float64Array(rows.length).map((_, place) => measure(prediction, place * classes, classes));
}
