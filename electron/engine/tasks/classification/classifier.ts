import { entropy } from '../../difficulty/entropy';
import { FLOOR_SHARE, raiseToFloor } from '../../difficulty/floor';
import { margin } from '../../difficulty/margin';
import { sharedFloats } from '../../stats/shared-arrays';
import { fitIsotonic, isotonicAt, type Isotonic } from '../../learners/isotonic';
import type { Job } from '../../learners/job';
import { fitModel, predictModel, type FittedModel } from '../../learners/model';
import type { Runtime } from '../../runtime';
import { gather, type Rows } from '../../stats/rows';
import type { Inputs, Training } from '../../data/inputs';
import type { Beliefs } from '../../fit/outputs';
import { learnerOf, type Recipe } from '../../learners/recipe';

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
  u: 'none' | 'column' | 'entropy' | 'margin';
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

/** How a classifier's u is measured and floored. */
export function difficultyOf({ kind, floor }: Recipe['u']): Pick<Classifier, 'u' | 'floor'> {
  if (kind === 'none' || kind === 'column') return { u: kind, floor: floor ?? 0 };
  if (kind === 'entropy' || kind === 'margin') return { u: kind, floor: floor ?? FLOOR_SHARE };
  throw new Error(`${kind} is no u of a classification.`);
}

export async function fitClassifier(
  recipe: Recipe,
  training: Training,
  rows: Rows,
  runtime: Runtime,
): Promise<Classifier> {
  const source = await fitSource(recipe, training, rows, runtime);
  return { classCount: training.classCount, source, ...difficultyOf(recipe.u) };
}

function predictProbabilities({ source, classCount }: Classifier, inputs: Inputs, rows: Rows): Float64Array {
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

/** The floored u of rows with these probabilities. */
export function measureDoubt(
  { u, floor, classCount }: Omit<Classifier, 'source'>,
  probabilities: Float64Array,
  inputs: Inputs,
  rows: Rows,
): Float64Array {
  if (u === 'column') return raiseToFloor(gather(inputs.uColumns[0], rows), floor);
  const values = new Float64Array(rows.length).fill(1);
  if (u === 'none') return raiseToFloor(values, floor);
  const doubt = u === 'entropy' ? entropy : margin;
  for (let i = 0; i < rows.length; i++) values[i] = doubt(probabilities, i * classCount, classCount);
  return raiseToFloor(values, floor);
}

export function predictBeliefs(classifier: Classifier, inputs: Inputs, rows: Rows): Beliefs {
  const probabilities = predictProbabilities(classifier, inputs, rows);
  return { probabilities, u: measureDoubt(classifier, probabilities, inputs, rows) };
}
