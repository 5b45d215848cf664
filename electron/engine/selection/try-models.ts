import { MODEL_NAMES, modelName } from '#shared/wording/race';
import type { Job, Learner } from '../learners/job';
import { averageTrial, type Trial, tryModelTask, weightedMean } from '../learners/model';
import { learnerOf } from '../learners/recipe';
import type { Runtime } from '../runtime';
import { RACING, type Search } from './candidate';
import { type ModelCandidate, modelCandidates } from './model-candidates';

export interface NamedTrial extends Trial {
  name: string;
}

/** The cross-validated models. Each u and method is then tried on the `leader`, which has the least loss. */
export interface TriedModels {
  trials: NamedTrial[];
  leader: NamedTrial;
  /** The leader as an average, with some more members of weight 0: their disagreement helps to set half-widths. */
  ensemble?: NamedTrial;
}

export type HeldLoss = (outputs: Float64Array) => number;

const BLEND_STEPS = 10;
/** A model with this many times the blend's loss disagrees because it is wrong, not because the row is hard. */
const FAR_WORSE = 2;

/**
 * Greedy ensemble selection: each step adds 1 to the weight of the model that most lowers the loss (Caruana et al.
 * 2004).
 */
function blendWeights(trials: Trial[], loss: HeldLoss): number[] {
  const outputs = trials.map((trial) => trial.outputs);
  let weights = trials.map(() => 0);
  for (let step = 0; step < BLEND_STEPS; step++) {
    const options = weights.map((weight, member, all) => all.with(member, weight + 1));
    const losses = options.map((option) => loss(weightedMean(outputs, option)));
    weights = options[losses.reduce((best, own, index) => (own < losses[best] ? index : best), 0)];
  }
  return weights;
}

function blendOf(trials: NamedTrial[], weights: number[], isMember: (index: number) => boolean): NamedTrial {
  const members = <T>(all: T[]): T[] => all.filter((_, index) => isMember(index));
  return { name: MODEL_NAMES.blend, ...averageTrial(members(trials), members(weights)) };
}

function bestOfEachName(trials: NamedTrial[], loss: HeldLoss): NamedTrial[] {
  const best = new Map<string, NamedTrial>();
  for (const trial of trials) {
    const other = best.get(trial.name);
    if (!other || loss(trial.outputs) < loss(other.outputs)) best.set(trial.name, trial);
  }
  return [...best.values()];
}

/** Keeps the number of trees that early stopping chose, unless it was chosen on a sample: all the rows need more. */
function modelToKeep({ analysis, rows, trainRows }: Search, proposed: Learner, tuned: Learner): Learner {
  return analysis.model.kind === 'auto' && rows.length === trainRows ? tuned : proposed;
}

/** Tries the named model, or else every candidate and their blend. */
export async function tryModels(
  search: Search,
  job: Omit<Job, 'model'>,
  loss: HeldLoss,
  runtime: Runtime,
): Promise<TriedModels> {
  const { model } = search.analysis;
  const proposed: ModelCandidate[] =
    model.kind === 'auto'
      ? modelCandidates(search, job.goal)
      : [{ name: modelName(model.kind), model: learnerOf(model)! }];
  const jobs = proposed.map((candidate) => ({ ...job, model: candidate.model }));
  const tried = await runtime.map(tryModelTask, jobs, RACING);
  const trials = bestOfEachName(
    tried.map((trial, i) => ({
      ...trial,
      name: proposed[i].name,
      model: modelToKeep(search, proposed[i].model, trial.model),
    })),
    loss,
  );
  if (model.kind !== 'auto')
    return { trials, leader: trials[0], ...(model.kind === 'average' && { ensemble: trials[0] }) };

  const weights = blendWeights(trials, loss);
  const blend = blendOf(trials, weights, (member) => weights[member] > 0);
  // On a large table a member costs too much to be fitted for its disagreement alone.
  const mostLoss = search.rows.length < search.trainRows ? 0 : FAR_WORSE * loss(blend.outputs);
  const ensemble = blendOf(trials, weights, (member) => weights[member] > 0 || loss(trials[member].outputs) < mostLoss);
  const sole = trials[weights.indexOf(BLEND_STEPS)] as NamedTrial | undefined;
  return sole ? { trials, leader: sole, ensemble } : { trials: [...trials, blend], leader: blend, ensemble };
}
