import type { Features } from '../../data/inputs';
import { blocks } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { binRows, emptyBinned, type Binned, type FeatureBins } from './bins';

/** The feature of a node that is a leaf. */
export const LEAF = -1;
export const NODE_SIZE = 3;
export const MASK_SIZE = 8;

/** Many trees in flat arrays. Every reference is an index into one of them. */
export interface Trees<Whole = Int32Array, Real = Float64Array> {
  /** Where each tree's first node starts in `nodes`. */
  roots: Whole;
  /**
   * Three numbers for each node. A split has its feature, its rule, and where its left child starts; the right child
   * comes next. A leaf has LEAF, 0, and where its values start. The rule for a number is twice the last bin that goes
   * left, plus 1 if missing values go right. The rule for a category is negative: the bitwise complement of where its
   * mask starts.
   */
  nodes: Whole;
  /** Eight words for each split of a category: 256 bits, set for the bins that go right. */
  masks: Whole;
  values: Real;
}

export type GrowingTrees = Trees<number[], number[]>;
type AnyTrees = Trees | GrowingTrees;

/** Receives the index of a leaf's first value, and the range of `order` whose rows reached that leaf. */
export type LeafVisitor = (value: number, start: number, end: number) => void;

export function noTrees(): GrowingTrees {
  return { roots: [], nodes: [], masks: [], values: [] };
}

export function finishTrees({ roots, nodes, masks, values }: GrowingTrees): Trees {
  return {
    roots: Int32Array.from(roots),
    nodes: Int32Array.from(nodes),
    masks: Int32Array.from(masks),
    values: Float64Array.from(values),
  };
}

function partitionByNumber(
  bytes: Uint8Array,
  first: number,
  rule: number,
  order: Rows,
  start: number,
  end: number,
): number {
  // If missing values go right, subtracting 1 from every bin wraps their bin 0 round to 255.
  const wrap = rule & 1;
  const lastLeft = (rule >> 1) - wrap;
  const spare = order.length >> 1;
  let left = start;
  for (let i = start; i < end; i++) {
    const row = order[i];
    order[left] = row;
    order[(spare + i - left) | 0] = row;
    left = (left + 1 + ((lastLeft - ((bytes[(first + row) | 0] - wrap) & 255)) >> 31)) | 0;
  }
  return left;
}

const mask = new Int32Array(MASK_SIZE);

function partitionByLevel(bytes: Uint8Array, first: number, order: Rows, start: number, end: number): number {
  const spare = order.length >> 1;
  let left = start;
  for (let i = start; i < end; i++) {
    const row = order[i];
    const bin = bytes[(first + row) | 0];
    order[left] = row;
    order[(spare + i - left) | 0] = row;
    left = (left + 1 - ((mask[bin >> 5] >> bin) & 1)) | 0;
  }
  return left;
}

/**
 * Partitions a range of `order` by a node's split, keeping the order within each side, and returns where the right side
 * begins. The second half of `order` is working space. Each row is written to both sides and only one position
 * advances, so that no branch depends on the data.
 */
export function partitionAt(
  trees: AnyTrees,
  node: number,
  binned: Binned,
  order: Rows,
  start: number,
  end: number,
): number {
  const first = trees.nodes[node] * binned.rows;
  const rule = trees.nodes[node + 1];
  if (rule < 0) for (let word = 0; word < MASK_SIZE; word++) mask[word] = trees.masks[~rule + word];
  const middle =
    rule < 0
      ? partitionByLevel(binned.bytes, first, order, start, end)
      : partitionByNumber(binned.bytes, first, rule, order, start, end);
  const spare = order.length >> 1;
  if (end - middle > 64) order.copyWithin(middle, spare, spare + end - middle);
  else for (let i = middle; i < end; i++) order[i] = order[spare + i - middle];
  return middle;
}

/** Sends the first `count` rows of `order` down a tree together, which is several times faster than one by one. */
export function route(
  trees: AnyTrees,
  tree: number,
  binned: Binned,
  order: Rows,
  count: number,
  visit: LeafVisitor,
): void {
  const descend = (node: number, start: number, end: number): void => {
    const next = trees.nodes[node + 2];
    if (trees.nodes[node] === LEAF) return visit(next, start, end);
    const middle = partitionAt(trees, node, binned, order, start, end);
    if (middle > start) descend(next, start, middle);
    if (middle < end) descend(next + NODE_SIZE, middle, end);
  };
  if (count > 0) descend(trees.roots[tree], 0, count);
}

const BLOCK_ROWS = 4096;

/**
 * Bins the rows a block at a time, to stay in cache. In each visit `order` is 0…count − 1, and 0 stands for
 * `rows[first]`.
 */
export function inBinnedBlocks(
  bins: FeatureBins[],
  features: Features,
  rows: Rows,
  visit: (binned: Binned, order: Rows, count: number, first: number) => void,
): void {
  const size = Math.min(rows.length, BLOCK_ROWS);
  const binned = emptyBinned(bins.length, size);
  const order = new Int32Array(2 * size);
  for (const { start, end } of blocks(rows.length, BLOCK_ROWS)) {
    for (let i = 0; i < end - start; i++) order[i] = i;
    visit(binRows(bins, features, rows.subarray(start, end), binned), order, end - start, start);
  }
}
