import { fitEstimator, learnsFromErrors, measure, needsTrial, type Estimator } from '../../difficulty/estimators';
import { errorsOf, type Evidence, type Query } from '../../difficulty/training-errors';
import { defaultFloor, raiseToFloor } from '../../difficulty/floor';
import { randomStream, sampleRows } from '../../stats/random';
import { heldRows } from '../../learners/held-out-parts';
import { FITTING, type Job } from '../../learners/job';
import {
  fitAndTry,
  fitModel,
  fitModelTask,
  fitsApart,
  predictModel,
  tryModel,
  weightedMean,
  type FittedModel,
} from '../../learners/model';
import type { Runtime, Task } from '../../runtime';
import { gather, type Rows } from '../../stats/rows';
import { predictEnds, type Ends } from './ends';
import type { Inputs, Training } from '../../data/inputs';
import type { Band } from '../../fit/outputs';
import { fitReaches } from './half-widths';
import { learnerOf, quantileJobs, type Recipe } from '../../learners/recipe';

/** A regression before calibration, as plain data. */
export interface Regressor {
  /** Absent when the file supplies the prediction. */
  model?: FittedModel;
  /** For cqr and as-given; without them both ends are the prediction. */
  ends?: Ends;
  u: Estimator;
  floor: number;
}

/** A fitted u is costly to measure, and this many rows settle its typical size well enough for a floor. */
const FLOOR_ROWS = 2000;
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

/** Fits the model, trying it on held-out rows too if `tried`. */
async function fitCentre(
  job: Job,
  tried: boolean,
  runtime: Runtime,
): Promise<Pick<Evidence, 'learner' | 'errors'> & { model: FittedModel }> {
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
  const ends = errors.rows.length > 1 ? (await fitReaches(evidence, lowerTail, runtime)).reaches : undefined;
  return { model, ...(ends && { ends }), ...unscaled };
}

/** The floor that the recipe sets, or else the default. A u that is read from the file is measured on every row. */
function floorOf(
  { u: options, seed }: Pick<Recipe, 'u' | 'seed'>,
  { u, model }: Omit<Regressor, 'floor'>,
  inputs: Inputs,
  rows: Rows,
): number {
  if (options.floor !== undefined || u.kind === 'none' || u.kind === 'column') return options.floor ?? 0;
  const read = u.kind === 'ensemble' && u.of === 'columns';
  const sample = read ? rows : sampleRows(rows, FLOOR_ROWS, randomStream(seed, 'floor'));
  return defaultFloor(measure(u, queryOf(model, inputs, sample)));
}

/** A model, or the u that is learned from its errors on held-out rows. */
export const fitModelOrUTask: Task<{ job: Job; training: Training; recipe?: Recipe }, FittedModel | Estimator> = {
  name: 'fit-model-or-u',
  async run({ job, training, recipe }, runtime) {
    if (!recipe) return fitModel(job, runtime);
    const errors = errorsOf(training.y, heldRows(job), (await tryModel(job, runtime)).outputs);
    return fitEstimator(recipe.u, { training, rows: job.rows, errors, alpha: recipe.alpha, seed: job.seed }, runtime);
  },
};

async function fitModelAndU(
  recipe: Recipe,
  job: Job | undefined,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Pick<Regressor, 'model' | 'u'>> {
  if (job && fitsApart(job.model) && learnsFromErrors(recipe.u)) {
    const halves = [
      { job, training },
      { job, training, recipe },
    ];
    const [model, u] = (await runtime.map(fitModelOrUTask, halves, FITTING)) as [FittedModel, Estimator];
    return { model, u };
  }
  const tried = needsTrial(recipe.u, job?.model);
  const labelled = tried ? rows : NO_ROWS;
  const centre = job
    ? await fitCentre(job, tried, runtime)
    : { model: undefined, errors: errorsOf(training.y, labelled, suppliedPrediction(training, labelled)) };
  const u = await fitEstimator(
    recipe.u,
    { ...centre, training, rows, alpha: recipe.alpha, seed: recipe.seed },
    runtime,
  );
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
  const job: Job | undefined = learner && { model: learner, goal: { kind: 'centre' }, examples: training, rows, seed };
  if (method.kind === 'cqr' || method.kind === 'as-given') {
    return job
      ? fitQuantiles(recipe, job, training, runtime)
      : { ends: { kind: 'supplied' }, u: { kind: 'none' }, floor: 0 };
  }
  const fitted = await fitModelAndU(recipe, job, training, rows, runtime);
  return { ...fitted, floor: floorOf(recipe, fitted, training, rows) };
}

export function predictBand({ model, ends, u, floor }: Regressor, inputs: Inputs, rows: Rows): Band {
  const query = queryOf(model, inputs, rows);
  const { prediction } = query;
  const band = { prediction, low: prediction, high: prediction, u: raiseToFloor(measure(u, query), floor) };
  if (!ends) return band;
  const { low, high } = predictEnds(ends, query);
  // A prediction and ends that were fitted apart can disagree; a supplied prediction is left as it is.
  if (model) for (let i = 0; i < rows.length; i++) prediction[i] = Math.min(high[i], Math.max(low[i], prediction[i]));
  return { ...band, low, high };
}
