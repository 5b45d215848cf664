import { deriveSeed, drawAt } from '../../stats/random';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { gather, type Rows } from '../../stats/rows';
import type { Part } from '../held-out-parts';
import type { Binned } from '../trees/bins';
import type { Grower } from '../trees/grower';
import { MOST_TREE_ROWS, packGradients } from '../trees/packed-gradients';
import { noTrees, route } from '../trees/trees';
import type { Derivatives, Leaves, Loss, Scores } from './loss';

/** The data and working memory that one job's boosters use in turn. Rows are indices into the job's rows. */
export interface Workspace {
  y: Float64Array;
  derivatives: Derivatives;
  binned: Binned;
  grower: Grower;
  loss: Loss;
  /** A round's rows: those that its trees are grown on, and the rest. */
  drawn: Rows;
  others: Rows;
  /** Room to send the rest down a tree. */
  routed: Rows;
  leafOf: Uint16Array;
  learningRate: number;
  rowShare: number;
  seed: number;
}

/** Boosts on a fold's training rows, a round at a time, and keeps the scores of its held-out rows up to date. */
export class Booster {
  readonly trees = noTrees();
  readonly start: number[];
  private readonly scores: Scores;
  private readonly seed: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly part: Part,
    name: string | number,
  ) {
    const { y, loss, derivatives } = workspace;
    this.start = loss.start(gather(y, part.kept));
    this.scores = loss.scoresFrom(this.start, y, derivatives);
    this.seed = deriveSeed(workspace.seed, 'boosting', name);
  }

  /** Adds one tree for each score. */
  advance(runtime: Runtime): void {
    const { loss, drawn, others } = this.workspace;
    const count = this.drawRows(this.seedOfNextTree());
    const otherCount = this.part.kept.length - count + this.part.held.length;
    for (let score = 0; score < loss.width; score++) {
      stopIfCancelled(runtime);
      this.addTree(score, drawn.subarray(0, count), others.subarray(0, otherCount));
    }
    this.scores.endRound();
  }

  heldLoss(): number {
    return this.scores.loss(this.part.held);
  }

  /** Writes the model's outputs for the held rows to `out`, from its row `first`. */
  writeHeldOutputs(out: Float64Array, first: number): void {
    this.scores.writeOutputs(this.part.held, out, first);
  }

  private seedOfNextTree(): number {
    return (drawAt(this.seed, this.trees.roots.length) * 2 ** 32) | 0;
  }

  /** Puts this round's rows in `drawn` and all the rest in `others`, and returns how many were drawn. */
  private drawRows(seed: number): number {
    const { kept, held } = this.part;
    const { drawn, others, rowShare } = this.workspace;
    const share = Math.min(rowShare, MOST_TREE_ROWS / kept.length);
    others.set(held);
    let count = 0;
    for (let i = 0; share < 1 && i < kept.length; i++) {
      drawn[count] = others[held.length + i - count] = kept[i];
      count += Number(drawAt(~seed, i) < share);
    }
    if (count > 0) return count;
    drawn.set(kept);
    return kept.length;
  }

  /** Each tree starts from ascending rows. In the order that the last tree left them, most reads would miss the cache. */
  private addTree(score: number, drawn: Rows, others: Rows): void {
    const { derivatives, grower, binned, routed, leafOf, learningRate } = this.workspace;
    const { scores, trees } = this;
    const { order, packed } = grower;
    order.set(drawn);
    scores.differentiate(score, drawn);
    const packedGradients = packGradients(derivatives.gradients, derivatives.weights, order, drawn.length, packed);
    const firstValue = trees.values.length;
    const ranges: Leaves['ranges'] = [];
    grower.grow(trees, packedGradients, drawn.length, this.seedOfNextTree(), (start, end) => {
      markLeaf(leafOf, ranges.length, order, start, end);
      ranges.push({ start, end });
      trees.values.push(0);
    });
    routed.set(others);
    route(trees, trees.roots.length - 1, binned, routed, others.length, (value, start, end) =>
      markLeaf(leafOf, value - firstValue, routed, start, end),
    );
    const values = scores.steps({ rows: drawn, order, ranges, leafOf }).map((step) => learningRate * step);
    values.forEach((value, leaf) => (trees.values[firstValue + leaf] = value));
    scores.add(score, values, leafOf, drawn);
    scores.add(score, values, leafOf, others);
  }
}

function markLeaf(leafOf: Uint16Array, leaf: number, rows: Rows, start: number, end: number): void {
  for (let i = start; i < end; i++) leafOf[rows[i]] = leaf;
}
