import { CHOICES } from '#shared/wording/choices';
import { learnerOf } from '../fit/recipe';
import type { Job, Learner } from '../models/job';
import { averageTrial, tryModelTask, weightedMean, type Trial } from '../models/model';
import type { Runtime } from '../runtime';
import { contenders, type Contender } from './contenders';
import { RACING, type Track } from './entry';

export interface Runner extends Trial {
  name: string;
}

/** The models that ran, and the one on which each u and method is then tried. */
export interface Field {
  runners: Runner[];
  leader: Runner;
  /** The leader with every model as a member, even those of no weight: how they disagree still tells something. */
  panel?: Runner;
}

export type HeldLoss = (outputs: Float64Array) => number;

const BLEND_STEPS = 10;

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

  const name = 'Blend of models';
  const weights = blendWeights(runners, loss);
  const panel = { name, ...averageTrial(runners, weights) };
  const members = runners.filter((_, index) => weights[index] > 0);
  if (members.length === 1) return { runners, leader: members[0], panel };
  const leader = { name, ...averageTrial(members, weights.filter(Boolean)) };
  return { runners: [...runners, leader], leader, panel };
}
