import type { Rows } from '../../stats/rows';

/** What the tree being grown is fitted to, by row. */
export interface Derivatives {
  /** Minus the loss's first derivative. */
  gradients: Float64Array;
  /** The loss's second derivative. Absent if that is constant. */
  weights?: Float64Array;
}

/**
 * Where the rows fell in the tree just grown. Going through them in ascending order, by `leafOf`, reads memory once from
 * end to end. Leaf by leaf it is read once for each leaf, which costs several times as much when it outgrows the cache.
 */
export interface Leaves {
  /** The rows that the tree was grown on, ascending. */
  rows: Rows;
  /** The same rows, leaf by leaf, and each leaf's range of them. */
  order: Rows;
  ranges: { start: number; end: number }[];
  leafOf: Uint16Array;
}

/** Every row's raw scores so far. */
export interface Scores {
  /** Writes the derivatives for one score at these rows, as they were when the round began. */
  differentiate(score: number, rows: Rows): void;
  /** Each leaf's value, before the learning rate, from the derivatives last written. */
  steps(leaves: Leaves): number[];
  /** Adds its leaf's value to one score of each of these rows. */
  add(score: number, values: number[], leafOf: Uint16Array, rows: Rows): void;
  /** Called once each score has had its tree. */
  endRound(): void;
  loss(rows: Rows): number;
  /** Writes what the model says of these rows to `out`, from its row `first`. */
  writeOutputs(rows: Rows, out: Float64Array, first: number): void;
}

export interface Loss {
  /** How many raw scores each row has. */
  width: number;
  weighted: boolean;
  /** The best constant scores. May reorder `y`. */
  start(y: Float64Array): number[];
  scoresFrom(start: number[], y: Float64Array, derivatives: Derivatives): Scores;
}

/** The L2 penalty on a leaf's value. It acts as one more row in every leaf, with a gradient of 0. */
export const LEAF_PENALTY = 1;

const LONGEST_LOGIT_STEP = 4;

/** Newton's step for a log loss, kept short. */
export function logitSteps({ gradients, weights }: Derivatives, { rows, ranges, leafOf }: Leaves): number[] {
  const sums = new Array<number>(2 * ranges.length).fill(0);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const at = 2 * leafOf[row];
    sums[at] += gradients[row];
    sums[at + 1] += weights![row];
  }
  return ranges.map((_, leaf) => {
    const newton = sums[2 * leaf] / (sums[2 * leaf + 1] + LEAF_PENALTY);
    return Math.max(-LONGEST_LOGIT_STEP, Math.min(LONGEST_LOGIT_STEP, newton));
  });
}

/** The second derivative of the log loss at a probability, kept above 0. */
export function logitWeight(probability: number): number {
  return Math.max(probability * (1 - probability), 1e-12);
}

/** Half a row of each class is added, so that no class starts at probability 0. */
export function logOddsAgainstFirst(y: Float64Array, classes: number): number[] {
  const counts = new Array<number>(classes).fill(0.5);
  for (const code of y) counts[code]++;
  return counts.map((count) => Math.log(count / counts[0]));
}
