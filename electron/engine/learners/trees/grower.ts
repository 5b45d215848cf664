import { drawAt } from '../../stats/random';
import type { Rows } from '../../stats/rows';
import { tryCategory, tryNumber, tryNumberAt, weightOf, type SplitSearch } from './best-split';
import { binCount, type Binned, type FeatureBins } from './bins';
import { binStarts, buildHistograms, buildHistogram, subtract, wordsOf, type RowRange } from './histograms';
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
  histogram?: Float64Array;
}

const MOST_KEPT_BINS = 2 ** 24;

/** Grows trees on one binned table, best split first. It holds the working memory that they share. */
export class Grower {
  /** The caller puts a tree's rows at the front; growing regroups them by leaf. */
  readonly order: Rows;
  private readonly starts: Int32Array;
  private readonly words: Int32Array[];
  private readonly isCategory: boolean[];
  private readonly usable: Int32Array;
  private readonly featuresPerSplit: number;
  /**
   * Whether to use histogram subtraction: build the smaller child's histograms, and get the larger child's by
   * subtracting them from the parent's. Otherwise each node builds histograms only for the features that it tries.
   */
  private readonly subtracts: boolean;
  private readonly spareHistograms: Float64Array[] = [];
  private seed = 0;
  private draws = 0;

  constructor(
    bins: FeatureBins[],
    private readonly binned: Binned,
    private readonly shape: TreeShape,
    mostRows: number,
  ) {
    this.order = new Int32Array(2 * mostRows);
    this.starts = binStarts(bins);
    this.words = wordsOf(binned);
    this.isCategory = bins.map((own) => 'codes' in own);
    this.usable = Int32Array.from(bins.keys()).filter((feature) => binCount(bins[feature]) > 1);
    this.featuresPerSplit = Math.ceil(shape.featureShare * this.usable.length);
    this.subtracts = shape.featureShare > 0.25 && shape.leaves * this.starts[bins.length] <= MOST_KEPT_BINS;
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
    if (this.subtracts) this.fillHistogram(root, packedGradients);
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
      if (leaf.histogram) this.spareHistograms.push(leaf.histogram);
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
    const middle = partitionAt(trees, node, this.binned, this.order, start, end);
    const left = this.addLeaf(trees, start, middle);
    const right = this.addLeaf(trees, middle, end);
    open.push(left, right);
    if (!mayGrowMore || Math.max(middle - start, end - middle) < 2 * this.shape.leafRows) return;
    if (parent.histogram) {
      const leftIsSmaller = middle - start < end - middle;
      subtract(parent.histogram, this.fillHistogram(leftIsSmaller ? left : right, packedGradients));
      (leftIsSmaller ? right : left).histogram = parent.histogram;
      parent.histogram = undefined;
    }
    this.findSplit(left, packedGradients);
    this.findSplit(right, packedGradients);
  }

  private takeHistogram(): Float64Array {
    return this.spareHistograms.pop() ?? new Float64Array(this.starts[this.starts.length - 1]);
  }

  private rangeOf({ start, end }: OpenLeaf, { packed }: PackedGradients): RowRange {
    return { order: this.order, packed, start, end };
  }

  private fillHistogram(leaf: OpenLeaf, packedGradients: PackedGradients): Float64Array {
    leaf.histogram = this.takeHistogram();
    buildHistograms(leaf.histogram, this.starts, this.words, this.rangeOf(leaf, packedGradients));
    return leaf.histogram;
  }

  private startSearch(leaf: OpenLeaf, packedGradients: PackedGradients): SplitSearch {
    let total = 0;
    if (leaf.histogram) for (let bin = 0; bin < this.starts[1]; bin++) total += leaf.histogram[bin];
    else for (let i = leaf.start; i < leaf.end; i++) total += packedGradients.packed[this.order[i]];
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
    const { usable, starts } = this;
    const search = this.startSearch(leaf, packedGradients);
    const range = this.rangeOf(leaf, packedGradients);
    const unsplit = search.score;
    const histogram = leaf.histogram ?? this.takeHistogram();
    // When none of the features drawn can split, as many again are tried.
    for (
      let i = 0;
      i < Math.min(usable.length, search.feature < 0 ? 2 * this.featuresPerSplit : this.featuresPerSplit);
      i++
    ) {
      const feature = this.drawFeature(i);
      if (!leaf.histogram) buildHistogram(histogram, starts, feature, this.binned, range);
      if (this.isCategory[feature]) tryCategory(search, feature, histogram, starts[feature], starts[feature + 1]);
      else if (!this.shape.randomCuts) tryNumber(search, feature, histogram, starts[feature], starts[feature + 1]);
      else tryNumberAt(this.draw(), search, feature, histogram, starts[feature], starts[feature + 1]);
    }
    if (!leaf.histogram) this.spareHistograms.push(histogram);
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
