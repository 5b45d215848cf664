import { selectInPlace } from '../../stats/select';
import { gather, type Rows } from '../../stats/rows';
import { type Goal, outputCount } from '../job';
import { probabilitiesOf, surprise } from '../softmax';
import {
  type Derivatives,
  LEAF_PENALTY,
  type Leaves,
  logitSteps,
  logitWeight,
  logOddsAgainstFirst,
  type Loss,
} from './loss';
import { softmaxLoss } from './softmax-loss';

/** What one round of boosting reads and writes, by row. */
interface Round extends Derivatives {
  y: Float64Array;
  scores: Float64Array;
}

/** A loss of one raw score for each row. */
interface OneScoreLoss {
  weighted: boolean;
  /** The best constant score. May reorder `y`. */
  start(y: Float64Array): number;
  computeGradients(round: Round, rows: Rows): void;
  /** Each leaf's value, before the learning rate. */
  steps(round: Round, leaves: Leaves): number[];
  total(round: Round, rows: Rows): number;
}

function meanGradients({ gradients }: Round, { rows, ranges, leafOf }: Leaves): number[] {
  const sums = new Array<number>(ranges.length).fill(0);
  for (let i = 0; i < rows.length; i++) sums[leafOf[rows[i]]] += gradients[rows[i]];
  return ranges.map(({ start, end }, leaf) => sums[leaf] / (end - start + LEAF_PENALTY));
}

const squared: OneScoreLoss = {
  weighted: false,
  // Summing differences from the first value returns a constant target exactly.
  start: (y) => y[0] + y.reduce((sum, value) => sum + (value - y[0]), 0) / y.length,
  computeGradients({ y, scores, gradients }, rows) {
    for (let i = 0; i < rows.length; i++) gradients[rows[i]] = y[rows[i]] - scores[rows[i]];
  },
  steps: meanGradients,
  total({ y, scores }, rows) {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += (y[rows[i]] - scores[rows[i]]) ** 2;
    return sum;
  },
};

/** The pinball loss. Its gradient gives only a direction, so a leaf's value is the quantile of its residuals. */
function pinball(level: number): OneScoreLoss {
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
    weighted: false,
    start: (y) => quantile(y, y.length),
    computeGradients({ y, scores, gradients }, rows) {
      for (let i = 0; i < rows.length; i++) {
        const row = rows[i];
        gradients[row] = level * Number(y[row] > scores[row]) + (level - 1) * Number(y[row] < scores[row]);
      }
    },
    steps: ({ y, scores }, { order, ranges }) =>
      ranges.map(({ start, end }) => {
        if (residuals.length < end - start) residuals = new Float64Array(y.length);
        const values = residuals;
        for (let i = start; i < end; i++) values[i - start] = y[order[i]] - scores[order[i]];
        return quantile(values, end - start);
      }),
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
const gaussianScale: OneScoreLoss = {
  weighted: false,
  start: (y) => Math.log(Math.max(1e-300, y.reduce((sum, value) => sum + value * value, 0) / y.length)) / 2,
  computeGradients({ y, scores, gradients }, rows) {
    for (let i = 0; i < rows.length; i++) {
      const z = y[rows[i]] * Math.exp(-scores[rows[i]]);
      gradients[rows[i]] = (Math.min(z * z, FURTHEST_Z * FURTHEST_Z) - 1) / 2;
    }
  },
  steps: meanGradients,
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

/** The log loss of two classes. The score is the log odds of the second. */
const logistic: OneScoreLoss = {
  weighted: true,
  start: (y) => logOddsAgainstFirst(y, 2)[1],
  computeGradients({ y, scores, gradients, weights }, rows) {
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const second = 1 / (1 + Math.exp(-scores[row]));
      gradients[row] = y[row] - second;
      weights![row] = logitWeight(second);
    }
  },
  steps: logitSteps,
  total({ y, scores }, rows) {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) {
      const second = 1 / (1 + Math.exp(-scores[rows[i]]));
      sum += surprise(y[rows[i]] === 1 ? second : 1 - second);
    }
    return sum;
  },
};

function oneScoreLoss(goal: Goal, centre: 'squared' | 'absolute'): OneScoreLoss {
  switch (goal.kind) {
    case 'centre':
      return centre === 'squared' ? squared : pinball(0.5);
    case 'quantile':
      return pinball(goal.level);
    case 'scale':
      return gaussianScale;
    case 'classes':
      return logistic;
  }
}

function addByLeaf(scores: Float64Array, values: number[], leafOf: Uint16Array, rows: Rows): void {
  for (let i = 0; i < rows.length; i++) scores[rows[i]] += values[leafOf[rows[i]]];
}

export function lossFor(goal: Goal, centre: 'squared' | 'absolute' = 'squared'): Loss {
  if (goal.kind === 'classes' && goal.count !== 2) return softmaxLoss(goal.count);
  const own = oneScoreLoss(goal, centre);
  return {
    width: 1,
    weighted: own.weighted,
    start: (y) => [own.start(y)],
    scoresFrom([start], y, derivatives) {
      const scores = new Float64Array(y.length).fill(start);
      const round = { ...derivatives, y, scores };
      return {
        differentiate: (_, rows) => own.computeGradients(round, rows),
        steps: (leaves) => own.steps(round, leaves),
        add: (_, values, leafOf, rows) => addByLeaf(scores, values, leafOf, rows),
        endRound: () => undefined,
        loss: (rows) => own.total(round, rows),
        writeOutputs: (rows, out, first) => out.set(outputsOf(goal, gather(scores, rows)), first * outputCount(goal)),
      };
    },
  };
}

/** Turns raw scores into the model's outputs: class probabilities, σ from log σ, or the scores as they are. */
export function outputsOf(goal: Goal, scores: Float64Array): Float64Array {
  if (goal.kind === 'classes') return probabilitiesOf(scores, goal.count);
  return goal.kind === 'scale' ? scores.map(Math.exp) : scores;
}
