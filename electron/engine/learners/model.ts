import type { ModelOf } from '#shared/analysis/model';
import type { Features } from '../data/inputs';
import type { Runtime, ParallelTask } from '../runtime';
import { gatherInts, type Rows } from '../stats/rows';
import { boost, crossValidateBoosting, predictBoosted, type Boosted, withRoundsFixed } from './boosting/boosting';
import { growForest, predictForest, type Forest } from './forest';
import { heldOutParts } from './held-out-parts';
import { FITTING, outputCount, type Job, type Learner } from './job';
import { fitLinear, predictLinear, type Linear } from './linear/linear';

interface Average {
  kind: 'average';
  members: FittedModel[];
  weights: number[];
}

export type FittedModel = Boosted | Forest | Linear | Average;

/** A model's cross-validated outputs (for a forest, out-of-bag). */
export interface Trial {
  /** The model's settings, with early stopping replaced by the number of trees that it chose. */
  model: Learner;
  /** For the job's `heldRows`, each from a fit that left it out. */
  outputs: Float64Array;
  /** The same from each member of an average. */
  members?: Float64Array[];
}

type Member = ModelOf<'average'>['members'][number];

function weightsOf({ members, weights }: ModelOf<'average'>): number[] {
  const own = members.map((_, index) => weights?.[index] ?? 1);
  return own.some((weight) => weight > 0) ? own : own.fill(1);
}

function memberJobs(job: Job, { members }: ModelOf<'average'>): Job[] {
  return members.map((model) => ({ ...job, model }));
}

export function weightedMean(outputs: Float64Array[], weights: number[]): Float64Array {
  const mean = new Float64Array(outputs[0].length);
  let total = 0;
  // A running mean never leaves the range of its members, so probabilities stay within 0 and 1.
  outputs.forEach((own, member) => {
    if (weights[member] === 0) return;
    const share = weights[member] / (total += weights[member]);
    for (let i = 0; i < mean.length; i++) mean[i] += share * (own[i] - mean[i]);
  });
  return mean;
}

/** The trial of an average, from those of its members. */
export function averageTrial(trials: Trial[], weights: number[]): Trial {
  const members = trials.map(({ outputs }) => outputs);
  const model: Learner = { kind: 'average', members: trials.map((trial) => trial.model as Member), weights };
  return { model, members, outputs: weightedMean(members, weights) };
}

function crossValidateLinear(job: Job<ModelOf<'linear'>>, runtime: Runtime): Float64Array {
  const parts = heldOutParts(job);
  const outputs = new Float64Array(parts.reduce((sum, { held }) => sum + held.length, 0) * outputCount(job.goal));
  let filled = 0;
  for (const { kept, held } of parts) {
    const fitted = fitLinear({ ...job, rows: gatherInts(job.rows, kept) }, runtime);
    const own = predictLinear(fitted, job.examples.features, gatherInts(job.rows, held));
    outputs.set(own, filled);
    filled += own.length;
  }
  return outputs;
}

export async function tryModel(job: Job, runtime: Runtime): Promise<Trial> {
  const { model } = job;
  switch (model.kind) {
    case 'boosting':
      return crossValidateBoosting({ ...job, model }, runtime);
    case 'forest':
      return { model, outputs: (await growForest({ ...job, model }, runtime)).outputs };
    case 'linear':
      return { model, outputs: crossValidateLinear({ ...job, model }, runtime) };
    case 'average':
      return averageTrial(await runtime.map(tryModelTask, memberJobs(job, model), FITTING), weightsOf(model));
  }
}

export async function fitModel(job: Job, runtime: Runtime): Promise<FittedModel> {
  const { model } = job;
  switch (model.kind) {
    case 'boosting':
      return boost({ ...job, model: withRoundsFixed({ ...job, model }, runtime) }, runtime);
    case 'forest':
      return (await growForest({ ...job, model }, runtime)).fitted;
    case 'linear':
      return fitLinear({ ...job, model }, runtime);
    case 'average': {
      const members = await runtime.map(fitModelTask, memberJobs(job, model), FITTING);
      return { kind: 'average', members, weights: weightsOf(model) };
    }
  }
}

/** What `fitModel` and `tryModel` give, without doing twice what they share. */
export async function fitAndTry(job: Job, runtime: Runtime): Promise<Trial & { fitted: FittedModel }> {
  const { model } = job;
  if (model.kind === 'forest') return { model, ...(await growForest({ ...job, model }, runtime)) };
  if (model.kind === 'average') {
    const members = await runtime.map(fitAndTryTask, memberJobs(job, model), FITTING);
    const weights = weightsOf(model);
    const fitted: Average = { kind: 'average', members: members.map((member) => member.fitted), weights };
    return { ...averageTrial(members, weights), fitted };
  }
  const trial = await tryModel(job, runtime);
  return { ...trial, fitted: await fitModel({ ...job, model: trial.model }, runtime) };
}

/** Whether a model's fit and its trial share no work, so that they can run side by side. */
export function fitsApart(model: Learner): boolean {
  return model.kind === 'linear' || (model.kind === 'boosting' && !model.earlyStopping);
}

/** rows × outputs: a prediction, or each class's probability. */
export function predictModel(model: FittedModel, features: Features, rows: Rows): Float64Array {
  switch (model.kind) {
    case 'boosting':
      return predictBoosted(model, features, rows);
    case 'forest':
      return predictForest(model, features, rows);
    case 'linear':
      return predictLinear(model, features, rows);
    case 'average':
      return weightedMean(
        model.members.map((member) => predictModel(member, features, rows)),
        model.weights,
      );
  }
}

export const fitModelTask: ParallelTask<Job, FittedModel> = { name: 'fit-model', run: fitModel };
export const tryModelTask: ParallelTask<Job, Trial> = { name: 'try-model', run: tryModel };
export const fitAndTryTask: ParallelTask<Job, Trial & { fitted: FittedModel }> = {
  name: 'fit-and-try-model',
  run: fitAndTry,
};
