import type * as z from 'zod';
import type { Difficulty } from '#shared/analysis/difficulty';
import type { Transform } from '#shared/analysis/schema';
import type { Table } from '../data/table';
import type { Design } from '../learners/design-matrix';
import type { Learner } from '../learners/job';
import type { FittedModel } from '../learners/model';
import type { Neighbours } from '../learners/neighbours';
import type { Runtime } from '../runtime';
import type { Rows } from '../stats/rows';
import type { Query, TrainingErrors } from './training-errors';

/** The parts from which a fitted u declares how it is saved. They are checked against the calibration's features. */
export interface Codecs {
  /** It may be infinite or NaN. */
  number: z.ZodType<number>;
  floats: z.ZodType<Float64Array>;
  /** A model of the features. */
  model: z.ZodType<FittedModel>;
  /** A model of the features and the prediction. */
  residualModel: z.ZodType<FittedModel>;
  design: z.ZodType<Design>;
  neighbours: z.ZodType<Neighbours>;
  featureCount: number;
  /** How many columns the settings of u name. */
  uColumnCount: number;
}

/** A u that is ready to be measured on any row: plain data, named for its estimator. */
export interface FittedU {
  kind: Exclude<Difficulty['kind'], 'auto'>;
}

/** One way to estimate how hard a row is. */
export interface Estimator<Options = Difficulty, Fitted = FittedU> {
  fit(options: Options, data: TrainingErrors, runtime: Runtime): Fitted | Promise<Fitted>;
  /** u before its floor. */
  measure(fitted: Fitted, query: Query): Float64Array;
  stored(codecs: Codecs): z.ZodType<Fitted>;
  /** Reads one of the columns that its options name. By default, any numbers will do. */
  readColumn?(table: Table, rows: Rows, name: string, options: Options, transform: Transform): Float64Array;
  /** It is learned from the model's errors on held-out train rows, and from nothing else of the model. */
  learnsFromErrors?: boolean;
  /** Whether the model's own settings, such as its number of trees, must be settled first. */
  refitsModel?(options: Options, learner: Learner | undefined): boolean;
  /** The floor when none is set. Without it, a share of u's typical size. */
  floor?: number;
  /** Whether it costs so little that its typical size is measured on every row, and not on a sample. */
  isCheap?(fitted: Fitted): boolean;
  readsAlpha?: boolean;
  /** What is fitted stores the values of single train rows. */
  holdsRows?: boolean;
}
