import { normal, randomStream, shuffle, type Random } from '../stats/random';
import { stopIfCancelled, type Runtime } from '../runtime';
import { allRows, type Rows } from '../stats/rows';
import { descent } from './network/descent';
import { activationsFor, forward, type Layer } from './network/layers';
import { answerOf, lossOf, readoutOf, gradientOf, type Readout } from './network/readout';

/** A multilayer perceptron with rectified hidden units. */
export interface Network {
  layers: Layer[];
  readout: Readout;
}

/** Row by row; inputs should be of about unit size. */
export interface Examples {
  count: number;
  inputs: Float64Array;
  targets: Float64Array;
}

export interface NetworkOptions {
  hidden: number[];
  readout: Readout['kind'];
  seed: number;
}

const BATCH_ROWS = 64;
const HELD_OUT_SHARE = 0.1;
const FIRST_RATE = 0.01;
/** A round is this many batches, however many examples there are. The held-out loss is measured after each round. */
const ROUND_BATCHES = 250;
const MOST_ROUNDS = 50;
/**
 * The learning rate is cut after this many rounds in a row that gain less than LEAST_GAIN. The last cut ends training.
 */
const PATIENCE = 2;
const LEAST_GAIN = 0.02;
const RATE_CUT = 0.3;
const CUTS = 3;
const PREDICTED_ROWS = 64;

/**
 * Hidden layers get LeCun's initial weights. The last layer starts at 0, so that training starts from a constant
 * output.
 */
function firstLayers(sizes: number[], random: Random): Layer[] {
  return sizes.slice(1).map((outs, depth) => {
    const spread = depth + 2 < sizes.length ? Math.sqrt(1 / sizes[depth]) : 0;
    return {
      weights: new Float64Array(outs * sizes[depth]).map(() => spread * normal(random)),
      biases: new Float64Array(outs),
    };
  });
}

function gatherRows(
  matrix: Float64Array,
  width: number,
  rows: Rows,
  out: Float64Array = new Float64Array(rows.length * width),
): Float64Array {
  for (let i = 0; i < rows.length; i++)
    for (let j = 0; j < width; j++) out[i * width + j] = matrix[rows[i] * width + j];
  return out;
}

/** Returns a function that trains on the next batch of `rows`, and reshuffles them whenever they run out. */
function trainingStep(
  { layers, readout }: Network,
  { count, inputs, targets }: Examples,
  rows: Rows,
  random: Random,
): (rate: number) => void {
  const [ins, outs] = [inputs.length / count, targets.length / count];
  const size = Math.min(BATCH_ROWS, rows.length);
  const step = descent(layers, size);
  const batchInputs = new Float64Array(size * ins);
  let next = rows.length;
  return (rate) => {
    if (next + size > rows.length) {
      shuffle(rows, random);
      next = 0;
    }
    const batch = rows.subarray(next, (next += size));
    const differentiate = (raw: Float64Array): void => {
      for (let i = 0, at = 0; i < size; i++) {
        for (let j = 0; j < outs; j++, at++)
          raw[at] = gradientOf(readout, j, raw[at], targets[batch[i] * outs + j]) / size;
      }
    };
    step(gatherRows(inputs, ins, batch, batchInputs), differentiate, rate);
  };
}

/** Returns a function that measures the loss on these rows, with the weights as they are when it is called. */
function lossOn({ layers, readout }: Network, { count, inputs, targets }: Examples, rows: Rows): () => number {
  const outs = targets.length / count;
  const [ownInputs, expected] = [gatherRows(inputs, inputs.length / count, rows), gatherRows(targets, outs, rows)];
  const activations = activationsFor(layers, rows.length);
  return () =>
    forward(layers, ownInputs, rows.length, activations).reduce(
      (sum, raw, at) => sum + lossOf(readout, at % outs, raw, expected[at]),
      0,
    );
}

function copyOf(layers: Layer[]): Layer[] {
  return layers.map(({ weights, biases }) => ({ weights: weights.slice(), biases: biases.slice() }));
}

/** Trains on two examples or more, and keeps the weights that did best on the tenth of them held out. */
export function fitNetwork(examples: Examples, { hidden, readout, seed }: NetworkOptions, runtime: Runtime): Network {
  const { count, inputs, targets } = examples;
  const random = randomStream(seed, 'network');
  const outs = targets.length / count;
  const network = {
    layers: firstLayers([inputs.length / count, ...hidden, outs], random),
    readout: readoutOf(readout, targets, outs),
  };
  const rows = shuffle(allRows(count), random);
  const heldOut = Math.ceil(HELD_OUT_SHARE * count);
  const train = trainingStep(network, examples, rows.subarray(heldOut), random);
  const heldOutLoss = lossOn(network, examples, rows.subarray(0, heldOut));

  let best = { loss: heldOutLoss(), layers: copyOf(network.layers) };
  for (let round = 0, stalled = 0, cuts = 0; round < MOST_ROUNDS && cuts < CUTS; round++) {
    runtime.progress('Training the network', round / MOST_ROUNDS);
    for (let batch = 0; batch < ROUND_BATCHES; batch++) {
      stopIfCancelled(runtime);
      train(FIRST_RATE * RATE_CUT ** cuts);
    }
    const loss = heldOutLoss();
    stalled = loss < (1 - LEAST_GAIN) * best.loss ? 0 : stalled + 1;
    if (loss < best.loss) best = { loss, layers: copyOf(network.layers) };
    const runningOut = MOST_ROUNDS - round <= 2 * PATIENCE * (CUTS - 1 - cuts);
    if (stalled === PATIENCE || runningOut) [stalled, cuts] = [0, cuts + 1];
  }
  return { ...network, layers: best.layers };
}

/** The answers for `count` rows of inputs, row by row. A row's answer depends on no other row. */
export function predictNetwork({ layers, readout }: Network, inputs: Float64Array, count: number): Float64Array {
  const outs = layers[layers.length - 1].biases.length;
  const answers = new Float64Array(count * outs);
  const activations = activationsFor(layers, PREDICTED_ROWS);
  for (let start = 0; start < count; start += PREDICTED_ROWS) {
    const rows = Math.min(PREDICTED_ROWS, count - start);
    const raw = forward(layers, inputs.subarray(start * (inputs.length / count)), rows, activations);
    for (let i = 0, at = 0; i < rows; i++) {
      for (let j = 0; j < outs; j++, at++) answers[start * outs + at] = answerOf(readout, j, raw[at]);
    }
  }
  return answers;
}
