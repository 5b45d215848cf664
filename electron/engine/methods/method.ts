import type { Analysis, TaskName } from '#shared/analysis/schema';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Balancing, Sample } from '../calibration/balancing';
import type { Partition } from '../data/cohort';
import type { Grouping } from '../data/grouping';
import type { Inputs, Training } from '../data/inputs';
import type { Runtime } from '../runtime';
import type { Rows } from '../stats/rows';
import type { InputSettings } from '../tasks/read-inputs';
import type { FoldModels } from './cross-conformal/fold-models';
import type { Predictor } from './predictor';

/** The rows that are fitted on, and those whose scores set thresholds. */
export interface RowRoles {
  fitted: Rows;
  scored: Rows;
}

/** All that fitting reads of an analysis, and so all that makes it refit. */
export type FitSettings = InputSettings &
  Pick<Analysis, 'seed' | 'surrogate'> & {
    /** NaN unless something is fitted for one α. */
    alpha: number;
    /** Train rows made an automatic choice, so they may not be scored. */
    automatic: boolean;
    /** Every leave-one-out fit follows from one fit. */
    closedForm?: boolean;
    /** What random folds must be equal within: these group columns, and perhaps the classes. */
    foldStrata?: { columns: number[]; byClass: boolean };
  };

export interface FitInput {
  settings: FitSettings;
  partition: Partition;
  /** Given only to a method that has `foldStrata`. */
  grouping?: Grouping;
  roles: RowRoles;
  training: Training;
}

/** The method that a surrogate imitates: Jackknife+ or CV+, fitted and scored on train rows alone. */
export interface Teacher {
  foldModels: FoldModels;
  sample: Required<Pick<Sample, 'scores' | 'folds'>>;
  /** The rows behind the sample. */
  rows: Rows;
}

export interface Fitted {
  predictor: Predictor;
  /** The predictor's outputs for the scored rows, whose outcomes it did not see. */
  heldOut: object;
  /** For CV+ and Jackknife+, the fold whose model predicted each scored row. */
  folds?: Int32Array;
  /** What a surrogate imitates. It is kept to compare the two, and is not saved. */
  teacher?: Teacher;
}

/** A predictor, some rows, and its outputs for them. No threshold has been applied to them yet. */
export interface Predictions {
  task: TaskName;
  predictor: Predictor;
  inputs: Inputs;
  rows: Rows;
  /** Absent for fold models, whose outputs are too many to keep. */
  outputs?: object;
  /** Take u as 1, to measure how much tighter u makes the answers. */
  ignoreU?: boolean;
}

/** One way to turn a task's model into calibrated answers. */
export interface Method {
  /** False if it sets no threshold, and only audits. */
  calibrates: boolean;
  roles(partition: Partition, automatic: boolean): RowRoles;
  /** What its fit reads beyond what every fit does. */
  fitSettings?(analysis: Analysis): Partial<FitSettings>;
  fit(input: FitInput, runtime: Runtime): Promise<Fitted>;
  /** For a method that can be slow enough to say so first: when it is, and about how many seconds `fit` will take. */
  timing?: { isSlow(analysis: Analysis): boolean; estimate(input: FitInput, runtime: Runtime): Promise<number> };
  /** Fills in `outputs`, if the method keeps them. */
  predict(predictions: Predictions, runtime: Runtime): Promise<Predictions>;
  /** The answers under each of the balancings. */
  answer(
    predictions: Predictions,
    cells: Int32Array,
    balancings: Balancing[],
    analysis: Analysis,
    runtime: Runtime,
  ): Promise<unknown[]>;
  /** The outputs at some places, made as those of the calibration rows were, so that the two can be compared. */
  comparableOutputs(predictions: Predictions, places: Rows): object;
  /** What is wrong with these thresholds. Such a warning may take the guarantee away. */
  faults?(balancing: Balancing, analysis: Analysis): CodedWarning[];
}
