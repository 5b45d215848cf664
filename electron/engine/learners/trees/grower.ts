import { drawAt } from '../../stats/random';
import type { Rows } from '../../stats/rows';
import { tryCategory, tryNumber, tryNumberAt, weightOf, type SplitSearch } from './best-split';
import { binCount, type Binned, type FeatureBins } from './bins';
import { binStarts, Histograms } from './histograms';
import type { PackedGradients } from './packed-gradients';
import { LEAF, NODE_SIZE, partitionAt, type GrowingTrees } from './trees';

export interface TreeShape {
  /** The most leaves. With Infinity, every node that can be split is. */
  leaves: number;
  leafRows: number;
  /** The share of features that each split looks at. */
  featureShare: number;
  /** Try one random cut of each number in place of all of them (Geurts, Ernst and Wehenkel 2006). */
  randomCuts: boolean;
  /** The L2 penalty on a leaf's value, in units of weight. */
  penalty: number;
}

/** A leaf that may still be split. Its rows are `order[start]` to `order[end − 1]`. */
interface OpenLeaf {
  node: number;
  start: number;
  end: number;
  gain: number;
  search?: SplitSearch;
  histogram?: number;
}

const MOST_KEPT_BINS = 2 ** 24;

/** Grows trees on one binned table, best split first. A thread has working memory for one Grower at a time. */
export class Grower {
  /** The caller puts a tree's rows at the front; growing regroups them by leaf. */
  readonly order: Rows;
  /** Where the caller packs the rows' gradients. */
  readonly packed: Float64Array;
  private readonly starts: Int32Array;
  private readonly histograms: Histograms;
  private readonly isCategory: boolean[];
  private readonly usable: Int32Array;
  private readonly featuresPerSplit: number;
  /**
   * Whether to use histogram subtraction: build the smaller child's histograms, and get the larger child's by
   * subtracting them from the parent's. Otherwise each node builds histograms only for the features that it tries.
   */
  private readonly subtracts: boolean;
  private seed = 0;
  private draws = 0;

  constructor(
    bins: FeatureBins[],
    private readonly binned: Binned,
    private readonly shape: TreeShape,
    mostRows: number,
  ) {
    this.starts = binStarts(bins);
    this.isCategory = bins.map((own) => 'codes' in own);
    this.usable = Int32Array.from(bins.keys()).filter((feature) => binCount(bins[feature]) > 1);
    this.featuresPerSplit = Math.ceil(shape.featureShare * this.usable.length);
    this.subtracts = shape.featureShare > 0.25 && shape.leaves * this.starts[bins.length] <= MOST_KEPT_BINS;
    this.histograms = new Histograms(this.starts, binned, this.subtracts ? shape.leaves : 1, 2 * mostRows);
    this.order = this.histograms.order;
    this.packed = this.histograms.packed;
  }

  /**
   * Adds a tree over the first `count` rows of `order`. `fillLeaf` is given each leaf's range, and must push its
   * values.
   */
  grow(
    trees: GrowingTrees,
    packedGradients: PackedGradients,
    count: number,
    seed: number,
    fillLeaf: (start: number, end: number) => void,
  ): void {
    this.seed = seed;
    this.draws = 0;
    this.usable.sort();
    const root = this.addLeaf(trees, 0, count);
    trees.roots.push(root.node);
    if (this.subtracts) this.fillHistogram(root);
    this.findSplit(root, packedGradients);
    const open = [root];
    for (let leaves = 1; open.length > 0;) {
      const leaf = this.takeNext(open);
      if (leaf.search && leaves < this.shape.leaves) {
        leaves++;
        this.split(trees, leaf, leaf.search, packedGradients, leaves < this.shape.leaves, open);
      } else {
        trees.nodes[leaf.node + 2] = trees.values.length;
        fillLeaf(leaf.start, leaf.end);
      }
      if (leaf.histogram) this.histograms.giveBack(leaf.histogram);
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
    return { node, start, end, gain: 0, search: undefined, histogram: undefined };
  }

  private split(
    trees: GrowingTrees,
    parent: OpenLeaf,
    search: SplitSearch,
    packedGradients: PackedGradients,
    mayGrowMore: boolean,
    open: OpenLeaf[],
  ): void {
    const { node, start, end } = parent;
    trees.nodes[node] = search.feature;
    trees.nodes[node + 1] = search.mask ? ~trees.masks.length : search.rule;
    trees.nodes[node + 2] = trees.nodes.length;
    if (search.mask) trees.masks.push(...search.mask);
    const middle = this.subtracts
      ? this.histograms.partition(trees, node, start, end)
      : partitionAt(trees, node, this.binned, this.order, start, end);
    const left = this.addLeaf(trees, start, middle);
    const right = this.addLeaf(trees, middle, end);
    open.push(left, right);
    if (!mayGrowMore || Math.max(middle - start, end - middle) < 2 * this.shape.leafRows) return;
    if (parent.histogram) {
      const leftIsSmaller = middle - start < end - middle;
      this.histograms.subtract(parent.histogram, this.fillHistogram(leftIsSmaller ? left : right));
      (leftIsSmaller ? right : left).histogram = parent.histogram;
      parent.histogram = undefined;
    }
    this.findSplit(left, packedGradients);
    this.findSplit(right, packedGradients);
  }

  private fillHistogram(leaf: OpenLeaf): number {
    leaf.histogram = this.histograms.take();
    this.histograms.fill(leaf.histogram, leaf.start, leaf.end);
    return leaf.histogram;
  }

  private startSearch(leaf: OpenLeaf, packedGradients: PackedGradients): SplitSearch {
    let total = 0;
    if (leaf.histogram)
      for (let bin = 0; bin < this.starts[1]; bin++) total += this.histograms.sums[leaf.histogram + bin];
    else for (let i = leaf.start; i < leaf.end; i++) total += this.packed[this.order[i]];
    const { unit } = packedGradients;
    const weight = weightOf(total, unit);
    const penalty = this.shape.penalty * packedGradients.weightScale;
    // Histograms hold weights and no row counts, so `leafRows` is converted at this node's mean weight per row.
    const leastWeight = (this.shape.leafRows * weight) / (leaf.end - leaf.start);
    // The margin keeps rounding from splitting a node whose gradients are all equal.
    const score = ((1 + 1e-12) * (total - weight * unit) ** 2) / (weight + penalty);
    return { unit, total, leastWeight, penalty, score, feature: -1, rule: 0, mask: undefined };
  }

  private findSplit(leaf: OpenLeaf, packedGradients: PackedGradients): void {
    if (leaf.end - leaf.start < 2 * this.shape.leafRows || this.usable.length === 0) return;
    const { usable, starts, histograms } = this;
    const search = this.startSearch(leaf, packedGradients);
    const unsplit = search.score;
    const histogram = leaf.histogram ?? histograms.take();
    // When none of the features drawn can split, as many again are tried.
    for (
      let i = 0;
      i < Math.min(usable.length, search.feature < 0 ? 2 * this.featuresPerSplit : this.featuresPerSplit);
      i++
    ) {
      const feature = this.drawFeature(i);
      if (!leaf.histogram) histograms.fillFeature(histogram, feature, leaf.start, leaf.end);
      const [first, end] = [histogram + starts[feature], histogram + starts[feature + 1]];
      if (this.isCategory[feature]) tryCategory(search, feature, histograms, first, end);
      else if (!this.shape.randomCuts) tryNumber(search, feature, histograms, first, end);
      else tryNumberAt(this.draw(), search, feature, histograms, first, end);
    }
    if (!leaf.histogram) histograms.giveBack(histogram);
    if (search.feature < 0) return;
    leaf.search = search;
    leaf.gain = search.score - unsplit;
  }

  private draw(): number {
    return drawAt(this.seed, this.draws++);
  }

  /** Draws a feature without replacement, by one step of a Fisher–Yates shuffle. */
  private drawFeature(place: number): number {
    const { usable } = this;
    if (this.featuresPerSplit === usable.length) return usable[place];
    const other = place + Math.floor(this.draw() * (usable.length - place));
    const feature = usable[other];
    usable[other] = usable[place];
    usable[place] = feature;
    return feature;
  }
}
