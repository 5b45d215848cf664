import type { Inputs, Training } from '../../data/inputs';
import type { FittedU } from '../../difficulty/estimator';
import { fitU, floorOf, measureU } from '../../difficulty/estimators';
import { errorsOf, type Query } from '../../difficulty/training-errors';
import { fitIsotonic, type Isotonic, isotonicAt } from '../../learners/isotonic';
import type { Job } from '../../learners/job';
import { fitModel, type FittedModel, predictModel } from '../../learners/model';
import { learnerOf, type Recipe } from '../../learners/recipe';
import type { Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';
import { drawKeys } from './class-scores';

/** What a classifier says of some rows. */
export interface ClassProbabilities {
  /** rows × classes, row by row. */
  probabilities: Float64Array;
  /** From a surrogate, laid out alike: how surely each class is in its teacher's set. These are scored instead. */
  memberships?: Float64Array;
  u: Float64Array;
}

/** The same, with what a score needs besides. */
export interface ClassOutputs extends ClassProbabilities {
  classCount: number;
  /** What fixes each row's random draw. */
  keys: Int32Array;
}

/** A model of the classes that the train rows hold; the others have probability 0. */
interface Learned {
  kind: 'learned';
  classes: number[];
  /** Absent when they hold one class. */
  model?: FittedModel;
}

/** A classifier before calibration, as plain data. */
export interface Classifier {
  classCount: number;
  source: { kind: 'supplied' } | Isotonic | Learned;
  u: FittedU;
  floor: number;
}

/** The classes on these rows, and the job of telling them apart, in which they are renumbered from 0. */
export function classJob(training: Training, rows: Rows, seed: number): { classes: number[]; job: Omit<Job, 'model'> } {
  const seen = new Uint8Array(training.classCount);
  for (const row of rows) seen[training.y[row]] = 1;
  const classes = [...seen.keys()].filter((code) => seen[code]);
  let { y } = training;
  if (classes.length < training.classCount) {
    y = sharedFloats(y.length);
    for (const row of rows) y[row] = classes.indexOf(training.y[row]);
  }
  const examples = { features: training.features, units: training.units, y };
  return { classes, job: { goal: { kind: 'classes', count: classes.length }, examples, rows, seed } };
}

async function fitSource(
  { model, seed }: Recipe,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Classifier['source']> {
  const learner = learnerOf(model);
  if (!learner) return training.score ? fitIsotonic(training.score, training.y, rows) : { kind: 'supplied' };
  const { classes, job } = classJob(training, rows, seed);
  if (classes.length < 2) return { kind: 'learned', classes };
  return { kind: 'learned', classes, model: await fitModel({ ...job, model: learner }, runtime) };
}

/** The u of a classifier, and its floor. There are no numeric errors for it to learn from. */
export async function fitClassU(
  recipe: Pick<Recipe, 'u' | 'alpha' | 'seed'>,
  training: Training,
  rows: Rows,
  queryOf: (rows: Rows) => Query,
  runtime: Runtime,
): Promise<Pick<Classifier, 'u' | 'floor'>> {
  const errors = errorsOf(training.y, new Int32Array(0), new Float64Array(0));
  const u = await fitU(recipe.u, { training, rows, errors, alpha: recipe.alpha, seed: recipe.seed }, runtime);
  return { u, floor: floorOf(recipe, u, rows, queryOf) };
}

export async function fitClassifier(
  recipe: Recipe,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Classifier> {
  const model = { classCount: training.classCount, source: await fitSource(recipe, training, rows, runtime) };
  const queryOf = (some: Rows): Query => ({
    inputs: training,
    rows: some,
    prediction: predictProbabilities(model, training, some),
  });
  return { ...model, ...(await fitClassU(recipe, training, rows, queryOf, runtime)) };
}

function predictProbabilities(
  { source, classCount }: Pick<Classifier, 'source' | 'classCount'>,
  inputs: Inputs,
  rows: Rows,
): Float64Array {
  const probabilities = new Float64Array(rows.length * classCount);
  if (source.kind === 'supplied') {
    inputs.probabilities!.forEach((column, code) => {
      for (let i = 0; i < rows.length; i++) probabilities[i * classCount + code] = column[rows[i]];
    });
  } else if (source.kind === 'isotonic') {
    for (let i = 0; i < rows.length; i++) {
      const second = isotonicAt(source, inputs.score![rows[i]]);
      probabilities[i * classCount] = 1 - second;
      if (classCount > 1) probabilities[i * classCount + 1] = second;
    }
  } else {
    const { classes, model } = source;
    const own = model ? predictModel(model, inputs.features, rows) : new Float64Array(rows.length).fill(1);
    classes.forEach((code, place) => {
      for (let i = 0; i < rows.length; i++) probabilities[i * classCount + code] = own[i * classes.length + place];
    });
  }
  return probabilities;
}

export function predictClasses(classifier: Classifier, inputs: Inputs, rows: Rows): ClassOutputs {
  const probabilities = predictProbabilities(classifier, inputs, rows);
  const u = measureU(classifier.u, { inputs, rows, prediction: probabilities }, classifier.floor);
  return { probabilities, u, classCount: classifier.classCount, keys: drawKeys(inputs, rows) };
}
