import { refuse } from '#shared/problem';
import type { Inputs, Training } from '../../data/inputs';
import type { FittedU } from '../../difficulty/estimator';
import { estimatorOf, fitU, floorOf, measureU, needsTrial } from '../../difficulty/estimators';
import { errorsOf, type Query, type TrainingErrors } from '../../difficulty/training-errors';
import { heldRows } from '../../learners/held-out-parts';
import { FITTING, type Job } from '../../learners/job';
import {
  fitAndTry,
  fitModel,
  fitModelTask,
  fitsApart,
  type FittedModel,
  predictModel,
  tryModel,
  weightedMean,
} from '../../learners/model';
import { learnerOf, quantileJobs, type Recipe } from '../../learners/recipe';
import type { ParallelTask, Runtime } from '../../runtime';
import { gather, type Rows } from '../../stats/rows';
import { type Ends, predictEnds } from './ends';
import { fitHalfWidths } from './half-widths';
import type { Band } from './intervals';

/** A regression before calibration, as plain data. */
export interface Regressor {
  /** Absent when the file supplies the prediction. */
  model?: FittedModel;
  /** For cqr and as-given; without them both ends are the prediction. */
  ends?: Ends;
  u: FittedU;
  floor: number;
}

/** Fitting sums squares, which overflow not far above this. */
const LARGEST_TARGET = 1e140;
const NO_ROWS: Rows = new Int32Array(0);

export function suppliedPrediction({ prediction, lower, upper }: Inputs, rows: Rows): Float64Array {
  if (prediction) return gather(prediction, rows);
  // An open-ended interval has no midpoint, so its finite end stands in.
  const finite = (end: number, other: number): number =>
    Number.isFinite(end) ? end : Number.isFinite(other) ? other : 0;
  return gather(lower!, rows).map((low, i) => finite(low, upper![rows[i]]) / 2 + finite(upper![rows[i]], low) / 2);
}

function queryOf(model: FittedModel | undefined, inputs: Inputs, rows: Rows): Query {
  if (model?.kind === 'average') {
    const members = model.members.map((member) => predictModel(member, inputs.features, rows));
    return { inputs, rows, model, members, prediction: weightedMean(members, model.weights) };
  }
  const prediction = model ? predictModel(model, inputs.features, rows) : suppliedPrediction(inputs, rows);
  return { inputs, rows, model, prediction };
}

/** Fits the point prediction. If `tried`, also measures its errors on train rows that are held out of a trial fit. */
async function fitCentre(
  job: Job,
  tried: boolean,
  runtime: Runtime,
): Promise<Pick<TrainingErrors, 'learner' | 'errors'> & { model: FittedModel }> {
  const { y } = job.examples;
  if (!tried) {
    return {
      model: await fitModel(job, runtime),
      learner: job.model,
      errors: errorsOf(y, NO_ROWS, new Float64Array(0)),
    };
  }
  const { fitted, model, outputs, members } = await fitAndTry(job, runtime);
  return { model: fitted, learner: model, errors: errorsOf(y, heldRows(job), outputs, members) };
}

async function fitQuantiles(
  { method, alpha }: Recipe,
  job: Job,
  training: Training,
  runtime: Runtime,
): Promise<Regressor> {
  const lowerTail = method.kind === 'cqr' ? method.lowerTail : undefined;
  const unscaled = { u: { kind: 'none' }, floor: 0 } as const;
  if (job.model.kind === 'boosting') {
    const [low, high, model] = await runtime.map(fitModelTask, [...quantileJobs(job, alpha, lowerTail), job], FITTING);
    return { model, ends: { kind: 'quantiles', low, high }, ...unscaled };
  }
  const { model, errors } = await fitCentre(job, true, runtime);
  const evidence = { training, rows: job.rows, errors, alpha, seed: job.seed };
  const ends = errors.rows.length > 1 ? (await fitHalfWidths(evidence, lowerTail, runtime)).halfWidths : undefined;
  return { model, ...(ends && { ends }), ...unscaled };
}

/** A model, or the u that is learned from its errors on held-out rows. */
export const fitModelOrUTask: ParallelTask<{ job: Job; training: Training; recipe?: Recipe }, FittedModel | FittedU> = {
  name: 'fit-model-or-u',
  async run({ job, training, recipe }, runtime) {
    if (!recipe) return fitModel(job, runtime);
    const errors = errorsOf(training.y, heldRows(job), (await tryModel(job, runtime)).outputs);
    return fitU(recipe.u, { training, rows: job.rows, errors, alpha: recipe.alpha, seed: job.seed }, runtime);
  },
};

async function fitModelAndU(
  recipe: Recipe,
  job: Job | undefined,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Pick<Regressor, 'model' | 'u'>> {
  if (job && fitsApart(job.model) && estimatorOf(recipe.u).learnsFromErrors) {
    const halves = [
      { job, training },
      { job, training, recipe },
    ];
    const [model, u] = (await runtime.map(fitModelOrUTask, halves, FITTING)) as [FittedModel, FittedU];
    return { model, u };
  }
  const tried = needsTrial(recipe.u, job?.model);
  const labelled = tried ? rows : NO_ROWS;
  const centre = job
    ? await fitCentre(job, tried, runtime)
    : { model: undefined, errors: errorsOf(training.y, labelled, suppliedPrediction(training, labelled)) };
  const u = await fitU(recipe.u, { ...centre, training, rows, alpha: recipe.alpha, seed: recipe.seed }, runtime);
  return { ...(centre.model && { model: centre.model }), u };
}

/** Learns from `rows` alone. When nothing is to be fitted they are calibration rows, and set only the default floor. */
export async function fitRegressor(
  recipe: Recipe,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Regressor> {
  const { method, seed } = recipe;
  const learner = learnerOf(recipe.model);
  const fits = learner !== undefined || needsTrial(recipe.u, learner);
  if (fits && rows.some((row) => Math.abs(training.y[row]) > LARGEST_TARGET))
    refuse('too-large-to-fit', {}, { key: 'target' });
  const job: Job | undefined = learner && { model: learner, goal: { kind: 'centre' }, examples: training, rows, seed };
  if (method.kind === 'cqr' || method.kind === 'as-given') {
    return job
      ? fitQuantiles(recipe, job, training, runtime)
      : { ends: { kind: method.kind === 'cqr' ? 'supplied' : 'as-given' }, u: { kind: 'none' }, floor: 0 };
  }
  const fitted = await fitModelAndU(recipe, job, training, rows, runtime);
  return { ...fitted, floor: floorOf(recipe, fitted.u, rows, (some) => queryOf(fitted.model, training, some)) };
}

export function predictBand({ model, ends, u, floor }: Regressor, inputs: Inputs, rows: Rows): Band {
  const query = queryOf(model, inputs, rows);
  const { prediction } = query;
  const band = { prediction, low: prediction, high: prediction, u: measureU(u, query, floor) };
  if (!ends) return band;
  const { low, high } = predictEnds(ends, query);
  // A prediction and ends that were fitted apart can disagree; a supplied prediction is left as it is.
  if (model) for (let i = 0; i < rows.length; i++) prediction[i] = Math.min(high[i], Math.max(low[i], prediction[i]));
  return { ...band, low, high };
}
