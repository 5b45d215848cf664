import { drawKeys } from '../tasks/classification/class-scores';
import type { Question } from './cross-conformal/block';
import type { RowBeliefs } from '../tasks/classification/sets';
import { surrogateBand, surrogateBeliefs } from './surrogates/surrogate';
import { predictBeliefs } from '../tasks/classification/classifier';
import { scoreRows } from '../tasks/outliers/detector';
import type { Inputs } from '../data/inputs';
import type { Band } from '../fit/outputs';
import { predictBand } from '../tasks/regression/regressor';
import { sharedFloats } from '../stats/shared-arrays';
import { replaceArrays } from '../stats/typed-data';
import { requireMemory } from '../memory';
import { blocks, type Runtime, stopIfCancelled, type Task } from '../runtime';
import { gather, type Rows } from '../stats/rows';
import type { Predictor, SinglePredictor } from '../pipeline/predictor';

/** What a predictor says of some rows. It depends on neither α nor the balance, so it is kept while those change. */
export type Outputs = ScorableOutputs | ({ kind: 'question' } & Question);

export type ScorableOutputs =
  ({ kind: 'band' } & Band) | ({ kind: 'beliefs' } & RowBeliefs) | { kind: 'scores'; scores: Float64Array };

/** Rows between two looks at whether to stop: doubled while a step is quick. No row's output depends on it. */
const FIRST_STEP = 256;
const LONGEST_STEP = 16_384;
const QUICK_MS = 40;
const LEAST_BLOCK = 2048;
const MOST_BLOCKS = 32;

/** The file's own ends, which need not even be in order. */
function givenBand({ prediction, lower, upper }: Inputs, rows: Rows): Band {
  const [low, high] = [lower, upper].map((ends) => gather(ends as Float64Array, rows));
  const centre = prediction ? gather(prediction, rows) : low.map((end, i) => (end + high[i]) / 2);
  return { prediction: centre, low, high, u: sharedFloats(rows.length).fill(1) };
}

/** The distinct arrays of a predictor's outputs, by name; each holds a fixed number of values for each row. */
function arraysOf(predictor: SinglePredictor, inputs: Inputs, rows: Rows): Record<string, Float64Array> {
  if (predictor.kind === 'detector') return { scores: scoreRows(predictor.detector, inputs, rows) };
  if (predictor.kind === 'classifier') return { ...predictBeliefs(predictor.classifier, inputs, rows) };
  if (predictor.kind === 'surrogate') {
    const { surrogate } = predictor;
    return { ...(surrogate.classCount > 0 ? surrogateBeliefs : surrogateBand)(surrogate, inputs, rows) };
  }
  const band =
    predictor.kind === 'regressor' ? predictBand(predictor.regressor, inputs, rows) : givenBand(inputs, rows);
  return band.low === band.prediction ? { prediction: band.prediction, u: band.u } : { ...band };
}

interface Block {
  predictor: SinglePredictor;
  inputs: Inputs;
  rows: Rows;
  start: number;
  end: number;
  /** In shared memory, for all of the rows. */
  arrays: Record<string, Float64Array>;
}

export const predictBlock: Task<Block, void> = {
  name: 'predict',
  run({ predictor, inputs, rows, start, end, arrays }, runtime) {
    for (let first = start, step = FIRST_STEP; first < end;) {
      stopIfCancelled(runtime);
      const started = runtime.now();
      const some = arraysOf(predictor, inputs, rows.subarray(first, Math.min(end, first + step)));
      for (const [name, all] of Object.entries(arrays)) all.set(some[name], first * (all.length / rows.length));
      first += step;
      if (runtime.now() - started < QUICK_MS) step = Math.min(LONGEST_STEP, 2 * step);
    }
  },
};

const BY_CLASS = ['probabilities', 'memberships'];

function valuesPerRow(predictor: SinglePredictor): number {
  if (predictor.kind === 'surrogate') return Math.max(1, predictor.surrogate.classCount);
  return predictor.kind === 'classifier' ? predictor.classCount : 1;
}

/** Bytes for each row and class, from probabilities to sets under both balances. */
const BYTES_PER_CANDIDATE = 12;

export async function predictOutputs(
  predictor: SinglePredictor,
  inputs: Inputs,
  rows: Rows,
  runtime: Runtime,
): Promise<ScorableOutputs> {
  const classCount = valuesPerRow(predictor);
  const remedy = 'Use fewer rows or classes.';
  requireMemory(BYTES_PER_CANDIDATE * classCount * rows.length, 'Predicting', remedy, runtime);
  const arrays = arraysOf(predictor, inputs, rows.subarray(0, 0));
  for (const name of Object.keys(arrays))
    arrays[name] = sharedFloats(rows.length * (BY_CLASS.includes(name) ? classCount : 1));
  const ranges = blocks(rows.length, Math.max(LEAST_BLOCK, Math.ceil(rows.length / MOST_BLOCKS)));
  await runtime.map(
    predictBlock,
    ranges.map((range) => ({ predictor, inputs, rows, arrays, ...range })),
    'Predicting',
  );

  const { scores, probabilities, memberships, prediction, low = prediction, high = prediction, u } = arrays;
  if (predictor.kind === 'detector') return { kind: 'scores', scores };
  if (probabilities)
    return { kind: 'beliefs', probabilities, memberships, u, classCount, keys: drawKeys(inputs, rows) };
  return { kind: 'band', prediction, low, high, u };
}

export async function outputsOf(predictor: Predictor, inputs: Inputs, rows: Rows, runtime: Runtime): Promise<Outputs> {
  if (predictor.kind === 'committee') return { kind: 'question', committee: predictor.committee, inputs, rows };
  return predictOutputs(predictor, inputs, rows, runtime);
}

/** The same outputs with u taken as 1. There must be enough `ones`. */
export function withoutU<T extends Outputs>(outputs: T, ones: Float64Array): T {
  if (outputs.kind === 'question') return { ...outputs, ignoreU: true };
  return 'u' in outputs ? { ...outputs, u: ones.subarray(0, outputs.u.length) } : outputs;
}

/** The outputs at some places, of `count` in all. */
export function outputsAt(outputs: ScorableOutputs, count: number, places: Rows): ScorableOutputs {
  return replaceArrays(outputs, (all) => {
    const width = all.length / count;
    return all.slice(0, places.length * width).map((_, i) => all[places[Math.floor(i / width)] * width + (i % width)]);
  }) as ScorableOutputs;
}
