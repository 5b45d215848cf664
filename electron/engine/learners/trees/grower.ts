import { drawAt } from '../../stats/random';
import type { Rows } from '../../stats/rows';
import { tryCategory, tryNumber, tryNumberAt, weightOf, type SplitSearch } from './best-split';
import { binCount, type Binned, type FeatureBins } from './bins';
import { cellStarts, countAll, countOne, subtract, wordsOf, type Run } from './histograms';
import type { Tally } from './tally';
import { LEAF, NODE_SIZE, partAt, type GrowingTrees } from './trees';

export interface TreeShape {
  /** Infinity splits all that can be split. */
  leaves: number;
  leafRows: number;
  /** The share of features that each split looks at. */
  featureShare: number;
  /** Try one random cut of each number in place of all of them (Geurts, Ernst and Wehenkel 2006). */
  randomCuts: boolean;
  /** In units of weight. */
  penalty: number;
}

interface OpenLeaf {
  node: number;
  start: number;
  end: number;
  gain: number;
  search?: SplitSearch;
  cells?: Float64Array;
}

const MOST_KEPT_CELLS = 2 ** 24;

/** Grows trees on one binned table, best split first. It holds the working memory that they share. */
export class Grower {
  /** The caller puts a tree's rows at the front; growing regroups them by leaf. */
  readonly order: Rows;
  private readonly starts: Int32Array;
  private readonly words: Int32Array[];
  private readonly isCategory: boolean[];
  private readonly usable: Int32Array;
  private readonly tried: number;
  /** Count every feature for the smaller child and subtract it from the parent; else count only those tried. */
  private readonly subtracts: boolean;
  private readonly spareCells: Float64Array[] = [];
  private seed = 0;
  private draws = 0;

  constructor(
    bins: FeatureBins[],
    private readonly binned: Binned,
    private readonly shape: TreeShape,
    mostRows: number,
  ) {
    this.order = new Int32Array(2 * mostRows);
    this.starts = cellStarts(bins);
    this.words = wordsOf(binned);
    this.isCategory = bins.map((own) => 'codes' in own);
    this.usable = Int32Array.from(bins.keys()).filter((feature) => binCount(bins[feature]) > 1);
    this.tried = Math.ceil(shape.featureShare * this.usable.length);
    this.subtracts = shape.featureShare > 0.25 && shape.leaves * this.starts[bins.length] <= MOST_KEPT_CELLS;
  }

  /** Adds a tree over the first `count` rows of `order`. `fillLeaf` must push the values of the leaf with that run. */
  grow(
    trees: GrowingTrees,
    tally: Tally,
    count: number,
    seed: number,
    fillLeaf: (start: number, end: number) => void,
  ): void {
    this.seed = seed;
    this.draws = 0;
    this.usable.sort();
    const root = this.addLeaf(trees, 0, count);
    trees.roots.push(root.node);
    if (this.subtracts) this.count(root, tally);
    this.findSplit(root, tally);
    const open = [root];
    for (let leaves = 1; open.length > 0;) {
      const leaf = this.takeNext(open);
      if (leaf.search && leaves < this.shape.leaves) {
        leaves++;
        this.split(trees, leaf, leaf.search, tally, leaves < this.shape.leaves, open);
      } else {
        trees.nodes[leaf.node + 2] = trees.values.length;
        fillLeaf(leaf.start, leaf.end);
      }
      if (leaf.cells) this.spareCells.push(leaf.cells);
    }
  }

  private takeNext(open: OpenLeaf[]): OpenLeaf {
    let best = open.length - 1;
    if (this.shape.leaves < Infinity) {
      for (let i = 0; i < open.length; i++) if (open[i].gain > open[best].gain) best = i;
    }
    const leaf = open[best];
    open[best] = open[open.length - 1];
    open.pop();
    return leaf;
  }

  private addLeaf(trees: GrowingTrees, start: number, end: number): OpenLeaf {
    const node = trees.nodes.push(LEAF, 0, 0) - NODE_SIZE;
    return { node, start, end, gain: 0, search: undefined, cells: undefined };
  }

  private split(
    trees: GrowingTrees,
    parent: OpenLeaf,
    search: SplitSearch,
    tally: Tally,
    goesOn: boolean,
    open: OpenLeaf[],
  ): void {
    const { node, start, end } = parent;
    trees.nodes[node] = search.feature;
    trees.nodes[node + 1] = search.mask ? ~trees.masks.length : search.rule;
    trees.nodes[node + 2] = trees.nodes.length;
    if (search.mask) trees.masks.push(...search.mask);
    const middle = partAt(trees, node, this.binned, this.order, start, end);
    const left = this.addLeaf(trees, start, middle);
    const right = this.addLeaf(trees, middle, end);
    open.push(left, right);
    if (!goesOn || Math.max(middle - start, end - middle) < 2 * this.shape.leafRows) return;
    if (parent.cells) {
      const leftIsSmaller = middle - start < end - middle;
      subtract(parent.cells, this.count(leftIsSmaller ? left : right, tally));
      (leftIsSmaller ? right : left).cells = parent.cells;
      parent.cells = undefined;
    }
    this.findSplit(left, tally);
    this.findSplit(right, tally);
  }

  private takeCells(): Float64Array {
    return this.spareCells.pop() ?? new Float64Array(this.starts[this.starts.length - 1]);
  }

  private runOf({ start, end }: OpenLeaf, { packed }: Tally): Run {
    return { order: this.order, packed, start, end };
  }

  private count(leaf: OpenLeaf, tally: Tally): Float64Array {
    leaf.cells = this.takeCells();
    countAll(leaf.cells, this.starts, this.words, this.runOf(leaf, tally));
    return leaf.cells;
  }

  private startSearch(leaf: OpenLeaf, tally: Tally): SplitSearch {
    let total = 0;
    if (leaf.cells) for (let cell = 0; cell < this.starts[1]; cell++) total += leaf.cells[cell];
    else for (let i = leaf.start; i < leaf.end; i++) total += tally.packed[this.order[i]];
    const { unit } = tally;
    const weight = weightOf(total, unit);
    const penalty = this.shape.penalty * tally.weightScale;
    // Histograms hold no row counts, so a leaf's least rows become their mean weight in this node.
    const leastWeight = (this.shape.leafRows * weight) / (leaf.end - leaf.start);
    // The margin keeps rounding from splitting a node whose gradients are all equal.
    const score = ((1 + 1e-12) * (total - weight * unit) ** 2) / (weight + penalty);
    return { unit, total, leastWeight, penalty, score, feature: -1, rule: 0, mask: undefined };
  }

  private findSplit(leaf: OpenLeaf, tally: Tally): void {
    if (leaf.end - leaf.start < 2 * this.shape.leafRows || this.usable.length === 0) return;
    const { usable, starts } = this;
    const search = this.startSearch(leaf, tally);
    const run = this.runOf(leaf, tally);
    const unsplit = search.score;
    const cells = leaf.cells ?? this.takeCells();
    // When none of the features drawn can split, as many again are tried.
    for (let i = 0; i < Math.min(usable.length, search.feature < 0 ? 2 * this.tried : this.tried); i++) {
      const feature = this.drawFeature(i);
      if (!leaf.cells) countOne(cells, starts, feature, this.binned, run);
      if (this.isCategory[feature]) tryCategory(search, feature, cells, starts[feature], starts[feature + 1]);
      else if (!this.shape.randomCuts) tryNumber(search, feature, cells, starts[feature], starts[feature + 1]);
      else tryNumberAt(this.draw(), search, feature, cells, starts[feature], starts[feature + 1]);
    }
    if (!leaf.cells) this.spareCells.push(cells);
    if (search.feature < 0) return;
    leaf.search = search;
    leaf.gain = search.score - unsplit;
  }

  private draw(): number {
    return drawAt(this.seed, this.draws++);
  }

  /** One step of a Fisher–Yates shuffle. */
  private drawFeature(place: number): number {
    const { usable } = this;
    if (this.tried === usable.length) return usable[place];
    const other = place + Math.floor(this.draw() * (usable.length - place));
    const feature = usable[other];
    usable[other] = usable[place];
    usable[place] = feature;
    return feature;
  }
}
