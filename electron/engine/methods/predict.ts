import { requireMemory } from '../memory';
import { blocks, type ParallelTask, type Runtime, stopIfCancelled } from '../runtime';
import type { Rows } from '../stats/rows';
import { bytesOf, replaceArrays, type TypedArray, type TypedArrayClass } from '../stats/typed-data';
import type { Predictions } from './method';

/** Rows predicted between checks for a cancel. The step doubles while it is quick, and changes no output. */
const FIRST_STEP = 256;

const LONGEST_STEP = 16_384;

const QUICK_MS = 40;

const LEAST_BLOCK = 2048;

const MOST_BLOCKS = 32;

/** Memory for the outputs and the answers under both balances, as a multiple of the outputs' own. */
const MEMORY_FACTOR = 1.5;

type Predict = (predictions: Predictions, rows: Rows) => object;

interface Block extends Predictions {
  start: number;
  end: number;
  /** In shared memory, for all of the rows. */
  arrays: [name: string, values: TypedArray][];
}

interface PredictionTask extends ParallelTask<Block, void> {
  /** The outputs for all of the rows, in shared memory. */
  all(predictions: Predictions, runtime: Runtime): Promise<object>;
}

/** The arrays among some outputs. One that stands under several names is listed under its first. */
function arraysIn(outputs: object): [string, TypedArray][] {
  const arrays = Object.entries(outputs).filter((entry): entry is [string, TypedArray] => ArrayBuffer.isView(entry[1]));
  return arrays.filter(([, values], index) => arrays.findIndex(([, other]) => other === values) === index);
}

/** Outputs shaped like those of one row, with room in shared memory for `count` rows. */
function roomFor(one: object, count: number, runtime: Runtime): object {
  requireMemory(MEMORY_FACTOR * bytesOf(one) * count, { kind: 'predicting' }, runtime);
  return replaceArrays(one, (values) => {
    const buffer = new SharedArrayBuffer(values.byteLength * count);
    return new (values.constructor as TypedArrayClass)(buffer, 0, values.length * count);
  }) as object;
}

/** Spreads a way of predicting over the threads, in blocks of rows. */
export function predictionTask(name: string, predict: Predict): PredictionTask {
  const task: PredictionTask = {
    name,
    run(block, runtime) {
      const { rows, start, end, arrays } = block;
      for (let first = start, step = FIRST_STEP; first < end;) {
        stopIfCancelled(runtime);
        const started = runtime.now();
        const some = predict(block, rows.subarray(first, Math.min(end, first + step))) as Record<string, TypedArray>;
        for (const [key, all] of arrays) all.set(some[key], first * (all.length / rows.length));
        first += step;
        if (runtime.now() - started < QUICK_MS) step = Math.min(LONGEST_STEP, 2 * step);
      }
    },
    async all(predictions, runtime) {
      const { rows } = predictions;
      const outputs = roomFor(predict(predictions, rows.subarray(0, 1)), rows.length, runtime);
      const arrays = arraysIn(outputs);
      const ranges = blocks(rows.length, Math.max(LEAST_BLOCK, Math.ceil(rows.length / MOST_BLOCKS)));
      await runtime.map(
        task,
        ranges.map((range) => ({ ...predictions, arrays, ...range })),
        'Predicting',
      );
      return outputs;
    },
  };
  return task;
}

/** The same outputs of `count` rows, with u taken as 1. */
export function withoutU(outputs: object, count: number): object {
  return { ...outputs, u: new Float64Array(count).fill(1) };
}

/** The outputs at some places, of `count` in all. */
export function outputsAt(outputs: object, count: number, places: Rows): object {
  return replaceArrays(outputs, (all) => {
    const width = all.length / count;
    return all.slice(0, places.length * width).map((_, i) => all[places[Math.floor(i / width)] * width + (i % width)]);
  }) as object;
}
