import { deriveSeed, drawAt } from '../../stats/random';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { gather, type Rows } from '../../stats/rows';
import type { Part } from '../held-out-parts';
import type { Binned } from '../trees/bins';
import type { Grower } from '../trees/grower';
import { MOST_TREE_ROWS, packGradients } from '../trees/packed-gradients';
import { noTrees, route } from '../trees/trees';
import type { Loss, Round } from './losses';

/** The data and working memory that one job's boosters use in turn. Rows are indices into the job's rows. */
export interface Workspace extends Omit<Round, 'scores'> {
  binned: Binned;
  grower: Grower;
  loss: Loss;
  /** Room for the rows that a tree is not grown on. */
  others: Rows;
  learningRate: number;
  rowShare: number;
  seed: number;
}

/** Boosts on a fold's training rows, a round at a time, and keeps the scores of its held-out rows up to date. */
export class Booster {
  readonly trees = noTrees();
  readonly start: number[];
  private readonly round: Round;
  private readonly seed: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly part: Part,
    name: string | number,
  ) {
    const { y, loss, gradients, weights } = workspace;
    this.start = loss.start(gather(y, part.kept));
    const scores = new Float64Array(y.length * loss.width);
    for (let i = 0; i < scores.length; i++) scores[i] = this.start[i % loss.width];
    this.round = { y, scores, gradients, weights };
    this.seed = deriveSeed(workspace.seed, 'boosting', name);
  }

  /** Adds one tree for each score. */
  advance(runtime: Runtime): void {
    const { loss, grower } = this.workspace;
    const drawn = this.drawRows(this.seedOfNextTree());
    const otherCount = this.part.kept.length - drawn + this.part.held.length;
    loss.computeGradients(this.round, grower.order.subarray(0, drawn));
    for (let score = 0; score < loss.width; score++) {
      stopIfCancelled(runtime);
      this.addTree(score, drawn, otherCount);
    }
  }

  heldLoss(): number {
    return this.workspace.loss.total(this.round, this.part.held);
  }

  /** Writes the held rows' scores to `out`, from its row `first`. */
  copyHeldScores(out: Float64Array, first: number): void {
    const { width } = this.workspace.loss;
    const { held } = this.part;
    const { scores } = this.round;
    for (let i = 0; i < held.length; i++) {
      for (let score = 0; score < width; score++) out[(first + i) * width + score] = scores[held[i] * width + score];
    }
  }

  private seedOfNextTree(): number {
    return (drawAt(this.seed, this.trees.roots.length) * 2 ** 32) | 0;
  }

  /** Puts this round's rows in the grower and all the rest in `others`, and returns how many were drawn. */
  private drawRows(seed: number): number {
    const { kept, held } = this.part;
    const { others, grower, rowShare } = this.workspace;
    const { order } = grower;
    const share = Math.min(rowShare, MOST_TREE_ROWS / kept.length);
    others.set(held);
    let drawn = 0;
    for (let i = 0; share < 1 && i < kept.length; i++) {
      order[drawn] = others[held.length + i - drawn] = kept[i];
      drawn += Number(drawAt(~seed, i) < share);
    }
    if (drawn > 0) return drawn;
    order.set(kept);
    return kept.length;
  }

  private addTree(score: number, drawn: number, otherCount: number): void {
    const { loss, grower, binned, others, learningRate } = this.workspace;
    const { round, trees } = this;
    const { order, packed } = grower;
    const packedGradients = packGradients(round.gradients[score], round.weights?.[score], order, drawn, packed);
    grower.grow(trees, packedGradients, drawn, this.seedOfNextTree(), (start, end) => {
      const value = learningRate * loss.step(round, score, grower.order, start, end);
      trees.values.push(value);
      addToScores(round.scores, loss.width, score, value, grower.order, start, end);
    });
    route(trees, trees.roots.length - 1, binned, others, otherCount, (value, start, end) =>
      addToScores(round.scores, loss.width, score, trees.values[value], others, start, end),
    );
  }
}

function addToScores(
  scores: Float64Array,
  width: number,
  offset: number,
  value: number,
  rows: Rows,
  start: number,
  end: number,
): void {
  for (let i = start; i < end; i++) scores[rows[i] * width + offset] += value;
}
