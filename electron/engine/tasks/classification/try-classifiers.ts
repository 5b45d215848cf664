import { MODEL_NAMES } from '#shared/wording/race';
import { heldRows } from '../../learners/held-out-parts';
import { outputCount } from '../../learners/job';
import { surprise } from '../../learners/softmax';
import type { Runtime } from '../../runtime';
import type { Choice, Search } from '../../selection/candidate';
import { tryModels } from '../../selection/try-models';
import { gather, type Rows } from '../../stats/rows';
import { classJob, fitClassifier, predictClasses } from './classifier';

/** Probabilities of some rows, with their true classes. */
export interface TriedProbabilities {
  rows: Rows;
  y: Float64Array;
  classCount: number;
  probabilities: Float64Array;
}

export interface TriedClassifier extends TriedProbabilities {
  name: string;
  model: Choice['model'];
  /** It is the blend, or the only model. */
  leads: boolean;
}

/** The sum of −log p over the true classes. */
export function logLoss(
  { y, classCount }: Pick<TriedProbabilities, 'y' | 'classCount'>,
  probabilities: Float64Array,
): number {
  return y.reduce((sum, code, i) => sum + surprise(probabilities[i * classCount + code]), 0);
}

/** Each model's probabilities for train rows that it did not see. */
export async function tryClassifiers(search: Search, runtime: Runtime): Promise<TriedClassifier[]> {
  const { analysis, plain, training, rows } = search;
  if (analysis.model.kind === 'supplied') {
    const classifier = await fitClassifier({ ...analysis, ...plain }, training, rows, runtime);
    const tried = { rows, y: gather(training.y, rows), ...predictClasses(classifier, training, rows) };
    return [{ ...tried, name: MODEL_NAMES.suppliedModel, model: analysis.model, leads: true }];
  }
  const { job } = classJob(training, rows, analysis.seed);
  const classCount = outputCount(job.goal);
  if (classCount < 2) return [];
  const held = heldRows(job);
  const outcomes = { rows: held, y: gather(job.examples.y, held), classCount };
  const { trials, leader } = await tryModels(search, job, (outputs) => logLoss(outcomes, outputs), runtime);
  return trials.map((trial) => ({
    ...outcomes,
    probabilities: trial.outputs,
    name: trial.name,
    model: trial.model,
    leads: trial === leader,
  }));
}
