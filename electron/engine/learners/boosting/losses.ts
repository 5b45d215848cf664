import { selectInPlace } from '../../stats/select';
import type { Rows } from '../../stats/rows';
import type { Goal } from '../job';
import { probabilitiesOf, scoreCount, softmax, surprise } from '../softmax';

/**
 * What one round of boosting reads and writes. `scores` is rows × width; the derivatives have an array for each score.
 */
export interface Round {
  y: Float64Array;
  scores: Float64Array;
  /** Minus the loss's first derivative. */
  gradients: Float64Array[];
  /** The loss's second derivative. Absent if that is constant. */
  weights?: Float64Array[];
}

export interface Loss {
  /** How many raw scores each row has. */
  width: number;
  weighted: boolean;
  /** The best constant scores. May reorder `y`. */
  start(y: Float64Array): number[];
  computeGradients(round: Round, rows: Rows): void;
  /** A leaf's value for one score, before the learning rate. Its rows are `rows[start]` to `rows[end − 1]`. */
  step(round: Round, score: number, rows: Rows, start: number, end: number): number;
  total(round: Round, rows: Rows): number;
}

/** The L2 penalty on a leaf's value. It acts as one more row in every leaf, with a gradient of 0. */
export const LEAF_PENALTY = 1;

function sumOver(values: Float64Array, rows: Rows, start: number, end: number): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[rows[i]];
  return sum;
}

function meanGradient({ gradients }: Round, score: number, rows: Rows, start: number, end: number): number {
  return sumOver(gradients[score], rows, start, end) / (end - start + LEAF_PENALTY);
}

const squared: Loss = {
  width: 1,
  weighted: false,
  // Summing differences from the first value returns a constant target exactly.
  start: (y) => [y[0] + y.reduce((sum, value) => sum + (value - y[0]), 0) / y.length],
  computeGradients({ y, scores, gradients: [gradients] }, rows) {
    for (let i = 0; i < rows.length; i++) gradients[rows[i]] = y[rows[i]] - scores[rows[i]];
  },
  step: meanGradient,
  total({ y, scores }, rows) {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += (y[rows[i]] - scores[rows[i]]) ** 2;
    return sum;
  },
};

/** The pinball loss. Its gradient gives only a direction, so a leaf's value is the quantile of its residuals. */
function pinball(level: number): Loss {
  let residuals = new Float64Array(0);
  // The value of rank (n + 1) × level has that share of new values below it, even in a small leaf.
  const quantile = (values: Float64Array, count: number): number => {
    const place = Math.min(count - 1, Math.max(0, (count + 1) * level - 1));
    const index = Math.floor(place);
    const below = selectInPlace(values, index, 0, count - 1);
    if (place === index) return below;
    let above = Infinity;
    for (let i = index + 1; i < count; i++) if (values[i] < above) above = values[i];
    return below + (place - index) * (above - below);
  };
  return {
    width: 1,
    weighted: false,
    start: (y) => [quantile(y, y.length)],
    computeGradients({ y, scores, gradients: [gradients] }, rows) {
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i];
        gradients[row] = level * Number(y[row] > scores[row]) + (level - 1) * Number(y[row] < scores[row]);
      }
    },
    step({ y, scores }, _, rows, start, end) {
      if (residuals.length < end - start) residuals = new Float64Array(y.length);
      const values = residuals;
      for (let i = start; i < end; i++) values[i - start] = y[rows[i]] - scores[rows[i]];
      return quantile(values, end - start);
    },
    total({ y, scores }, rows) {
      let sum = 0;
      for (let i = 0; i < rows.length; i++) {
        const residual = y[rows[i]] - scores[rows[i]];
        sum += residual * (level - Number(residual < 0));
      }
      return sum;
    },
  };
}

/** A residual beyond this many σ counts as if it were at it, so that one extreme row cannot dominate a tree. */
const FURTHEST_Z = 4;

/** Gaussian likelihood of residuals y, in log σ. The Hessian is taken as its expectation, 2: its own value is unstable. */
const gaussianScale: Loss = {
  width: 1,
  weighted: false,
  start: (y) => [Math.log(Math.max(1e-300, y.reduce((sum, value) => sum + value * value, 0) / y.length)) / 2],
  computeGradients({ y, scores, gradients: [gradients] }, rows) {
    for (let i = 0; i < rows.length; i++) {
      const z = y[rows[i]] * Math.exp(-scores[rows[i]]);
      gradients[rows[i]] = (Math.min(z * z, FURTHEST_Z * FURTHEST_Z) - 1) / 2;
    }
  },
  step: meanGradient,
  total({ y, scores }, rows) {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) {
      const z = Math.abs(y[rows[i]]) * Math.exp(-scores[rows[i]]);
      sum +=
        scores[rows[i]] + (z > FURTHEST_Z ? FURTHEST_Z * FURTHEST_Z * (0.5 + Math.log(z / FURTHEST_Z)) : (z * z) / 2);
    }
    return sum;
  },
};

const LONGEST_LOGIT_STEP = 4;

function logLoss(classes: number): Loss {
  const width = scoreCount(classes);
  const firstScored = classes - width;
  const p = new Float64Array(classes);
  return {
    width,
    weighted: true,
    start(y) {
      const counts = new Array<number>(classes).fill(0.5);
      for (const code of y) counts[code]++;
      return counts.slice(firstScored).map((count) => Math.log(count / counts[0]));
    },
    computeGradients({ y, scores, gradients, weights }, rows) {
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i];
        softmax(scores, row * width, classes, p, 0);
        for (let score = 0; score < width; score++) {
          const own = p[firstScored + score];
          gradients[score][row] = Number(y[row] === firstScored + score) - own;
          weights![score][row] = Math.max(own * (1 - own), 1e-12);
        }
      }
    },
    step({ gradients, weights }, score, rows, start, end) {
      const weight = sumOver(weights![score], rows, start, end) + LEAF_PENALTY;
      const newton = sumOver(gradients[score], rows, start, end) / weight;
      return Math.max(-LONGEST_LOGIT_STEP, Math.min(LONGEST_LOGIT_STEP, newton));
    },
    total({ y, scores }, rows) {
      let sum = 0;
      for (let i = 0; i < rows.length; i++) {
        softmax(scores, rows[i] * width, classes, p, 0);
        sum += surprise(p[y[rows[i]]]);
      }
      return sum;
    },
  };
}

export function lossFor(goal: Goal, centre: 'squared' | 'absolute' = 'squared'): Loss {
  switch (goal.kind) {
    case 'centre':
      return centre === 'squared' ? squared : pinball(0.5);
    case 'quantile':
      return pinball(goal.level);
    case 'scale':
      return gaussianScale;
    case 'classes':
      return logLoss(goal.count);
  }
}

/** Turns raw scores into the model's outputs: class probabilities, σ from log σ, or the scores as they are. */
export function outputsOf(goal: Goal, scores: Float64Array): Float64Array {
  if (goal.kind === 'classes') return probabilitiesOf(scores, goal.count);
  return goal.kind === 'scale' ? scores.map(Math.exp) : scores;
}
