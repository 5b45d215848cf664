import { activationsFor, forward, multiply, type Layer } from './layers';

/** Turns a batch's raw outputs into the loss's gradient by them, in place. */
export type Differentiate = (outputs: Float64Array) => void;

const MOMENTUM = 0.9;
const SQUARES_MOMENTUM = 0.999;
const TINY = 1e-8;

function transpose(matrix: Float64Array, rows: number, columns: number, out: Float64Array): Float64Array {
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) out[j * rows + i] = matrix[i * columns + j];
  return out;
}

/** Adam (Kingma and Ba 2015) for one array of parameters: fill in `gradient`, then step. */
class Adam {
  readonly gradient: Float64Array;
  private readonly means: Float64Array;
  private readonly squares: Float64Array;
  private steps = 0;

  constructor(private readonly parameters: Float64Array) {
    this.gradient = new Float64Array(parameters.length);
    this.means = new Float64Array(parameters.length);
    this.squares = new Float64Array(parameters.length);
  }

  step(rate: number): void {
    const { parameters, gradient, means, squares } = this;
    this.steps++;
    const size = (rate * Math.sqrt(1 - SQUARES_MOMENTUM ** this.steps)) / (1 - MOMENTUM ** this.steps);
    for (let i = 0; i < parameters.length; i++) {
      // The tiny addition keeps a dead unit's averages from decaying into subnormal numbers, which are slow.
      const slope = gradient[i] + 1e-100;
      means[i] = MOMENTUM * means[i] + (1 - MOMENTUM) * slope;
      squares[i] = SQUARES_MOMENTUM * squares[i] + (1 - SQUARES_MOMENTUM) * slope * slope;
      parameters[i] -= (size * means[i]) / (Math.sqrt(squares[i]) + TINY);
    }
  }
}

/** Returns a function that updates `layers` by backpropagation and Adam, from one batch of `rows` rows. */
export function descent(
  layers: Layer[],
  rows: number,
): (inputs: Float64Array, differentiate: Differentiate, rate: number) => void {
  const activations = activationsFor(layers, rows);
  const deltas = activationsFor(layers, rows);
  const work = layers.map(({ weights, biases }) => ({
    weights: new Adam(weights),
    biases: new Adam(biases),
    transposedDeltas: new Float64Array(rows * biases.length),
    transposedInputs: new Float64Array((rows * weights.length) / biases.length),
    transposedWeights: new Float64Array(weights.length),
  }));
  const last = layers.length - 1;
  const ones = new Float64Array(rows).fill(1);

  return (inputs, differentiate, rate) => {
    deltas[last].set(forward(layers, inputs, rows, activations));
    differentiate(deltas[last]);
    for (let depth = last; depth >= 0; depth--) {
      const { weights, biases } = layers[depth];
      const own = work[depth];
      const outs = biases.length;
      const ins = weights.length / outs;
      const incoming = depth > 0 ? activations[depth - 1] : inputs;
      transpose(deltas[depth], rows, outs, own.transposedDeltas);
      multiply(
        own.transposedDeltas,
        transpose(incoming, rows, ins, own.transposedInputs),
        own.weights.gradient,
        outs,
        ins,
        rows,
      );
      multiply(own.transposedDeltas, ones, own.biases.gradient, outs, 1, rows);
      if (depth > 0) {
        const earlier = deltas[depth - 1];
        multiply(deltas[depth], transpose(weights, outs, ins, own.transposedWeights), earlier, rows, ins, outs);
        for (let i = 0; i < earlier.length; i++) earlier[i] *= Number(incoming[i] > 0);
      }
      own.weights.step(rate);
      own.biases.step(rate);
    }
  };
}
