import { CHOICES } from '#shared/wording/choices';
import { learnerOf } from '../learners/recipe';
import type { Job, Learner } from '../learners/job';
import { averageTrial, tryModelTask, weightedMean, type Trial } from '../learners/model';
import type { Runtime } from '../runtime';
import { contenders, type Contender } from './model-candidates';
import { RACING, type Track } from './candidate';

export interface Runner extends Trial {
  name: string;
}

/** The models that ran, and the one on which each u and method is then tried. */
export interface Field {
  runners: Runner[];
  leader: Runner;
  /** The leader with some members of no weight too: how they disagree still tells something. */
  panel?: Runner;
}

export type HeldLoss = (outputs: Float64Array) => number;

const BLEND_STEPS = 10;
/** A model with this many times the blend's loss disagrees because it is wrong, not because the row is hard. */
const FAR_WORSE = 2;

/** Adds one share at a time to whichever model most lowers the blend's loss (Caruana and others 2004). */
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

function blendOf(runners: Runner[], weights: number[], isMember: (index: number) => boolean): Runner {
  const members = <T>(all: T[]): T[] => all.filter((_, index) => isMember(index));
  return { name: 'Blend of models', ...averageTrial(members(runners), members(weights)) };
}

function bestOfEachName(runners: Runner[], loss: HeldLoss): Runner[] {
  const best = new Map<string, Runner>();
  for (const runner of runners) {
    const rival = best.get(runner.name);
    if (!rival || loss(runner.outputs) < loss(rival.outputs)) best.set(runner.name, runner);
  }
  return [...best.values()];
}

/** A number of trees that was settled on a sample would be too few for all the rows. */
function modelToKeep({ analysis, rows, trainRows }: Track, entered: Learner, settled: Learner): Learner {
  return analysis.model.kind === 'auto' && rows.length === trainRows ? settled : entered;
}

/** Tries the named model, or else every contender and their blend. */
export async function runField(
  track: Track,
  job: Omit<Job, 'model'>,
  loss: HeldLoss,
  runtime: Runtime,
): Promise<Field> {
  const { model } = track.analysis;
  const entered: Contender[] =
    model.kind === 'auto' ? contenders(track) : [{ name: CHOICES.model[model.kind].label, model: learnerOf(model)! }];
  const jobs = entered.map((contender) => ({ ...job, model: contender.model }));
  const trials = await runtime.map(tryModelTask, jobs, RACING);
  const runners = bestOfEachName(
    trials.map((trial, i) => ({
      ...trial,
      name: entered[i].name,
      model: modelToKeep(track, entered[i].model, trial.model),
    })),
    loss,
  );
  if (model.kind !== 'auto')
    return { runners, leader: runners[0], ...(model.kind === 'average' && { panel: runners[0] }) };

  const weights = blendWeights(runners, loss);
  const blend = blendOf(runners, weights, (member) => weights[member] > 0);
  // On a large table a member costs too much to be fitted for its disagreement alone.
  const mostLoss = track.rows.length < track.trainRows ? 0 : FAR_WORSE * loss(blend.outputs);
  const panel = blendOf(runners, weights, (member) => weights[member] > 0 || loss(runners[member].outputs) < mostLoss);
  const sole = runners[weights.indexOf(BLEND_STEPS)] as Runner | undefined;
  return sole ? { runners, leader: sole, panel } : { runners: [...runners, blend], leader: blend, panel };
}
