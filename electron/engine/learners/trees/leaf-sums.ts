import { allRows } from '../../stats/rows';
import { type Kernel, kernelOf, layOut } from '../../stats/simd/kernel';
import type { Binned } from './bins';
import bytes from './leaf-sums.as?assembly';
import { LEAF, MASK_SIZE, NODE_SIZE, route, type Trees } from './trees';

interface Loops {
  splitByNumber(binsAt: number, leavesAt: number, count: number, leaf: number, newLeaf: number, rule: number): void;
  splitByLevel(binsAt: number, leavesAt: number, count: number, leaf: number, newLeaf: number, maskAt: number): void;
  addLeafValues(leavesAt: number, count: number, valuesAt: number, sumsAt: number): void;
}

const kernelWithRoom = kernelOf<Loops>(bytes);

/** Every split reads every row, sixteen at a time. With more leaves than this, reading only its own rows is quicker. */
const MOST_LEAVES = 200;
const PADDING = 16;

function leafCount(nodes: Int32Array, node: number): number {
  if (nodes[node] === LEAF) return 1;
  return leafCount(nodes, nodes[node + 2]) + leafCount(nodes, nodes[node + 2] + NODE_SIZE);
}

/** Sums the leaf values that trees give a block of rows. A thread has one kernel, so a new instance invalidates the last. */
export class LeafSums {
  private readonly kernel: Kernel<Loops>;
  private readonly at: Record<'bins' | 'leaves' | 'values' | 'mask' | 'sums', number>;
  private readonly values: Float64Array;
  private readonly mask: Int32Array;
  private readonly sums: Float64Array;
  private leaves = 0;

  constructor(
    private readonly trees: Trees,
    private readonly binned: Binned,
    private readonly count: number,
  ) {
    const [at, room] = layOut({
      bins: binned.bytes.length + PADDING,
      leaves: count + PADDING,
      values: 8 * 256,
      mask: 4 * MASK_SIZE,
      sums: 8 * (count + 1),
    });
    this.at = at;
    this.kernel = kernelWithRoom(room);
    const { buffer } = this.kernel.memory;
    new Uint8Array(buffer).fill(0, at.leaves, at.values).set(binned.bytes, at.bins);
    this.values = new Float64Array(buffer, at.values, 256);
    this.mask = new Int32Array(buffer, at.mask, MASK_SIZE);
    this.sums = new Float64Array(buffer, at.sums, count);
  }

  /** For each row, `start` plus its values in the trees `first`, `first + step`, and so on. The next call overwrites it. */
  over(first: number, step: number, start: number): Float64Array {
    const { trees, at } = this;
    this.sums.fill(start);
    for (let tree = first; tree < trees.roots.length; tree += step) {
      if (leafCount(trees.nodes, trees.roots[tree]) > MOST_LEAVES) this.addByRouting(tree);
      else {
        this.leaves = 1;
        this.split(trees.roots[tree], 0);
        this.kernel.addLeafValues(at.leaves, this.count, at.values, at.sums);
      }
    }
    return this.sums;
  }

  /** The left side of a split keeps the number of its leaf, and the right side takes a new one. */
  private split(node: number, leaf: number): void {
    const { trees, at, count, kernel } = this;
    const [feature, rule, next] = [trees.nodes[node], trees.nodes[node + 1], trees.nodes[node + 2]];
    if (feature === LEAF) {
      this.values[leaf] = trees.values[next];
      return;
    }
    const newLeaf = this.leaves++;
    const binsAt = at.bins + feature * this.binned.rows;
    if (rule >= 0) kernel.splitByNumber(binsAt, at.leaves, count, leaf, newLeaf, rule);
    else {
      for (let word = 0; word < MASK_SIZE; word++) this.mask[word] = trees.masks[~rule + word];
      kernel.splitByLevel(binsAt, at.leaves, count, leaf, newLeaf, at.mask);
    }
    this.split(next, leaf);
    this.split(next + NODE_SIZE, newLeaf);
  }

  private addByRouting(tree: number): void {
    const { trees, count, sums } = this;
    const order = allRows(2 * count);
    route(trees, tree, this.binned, order, count, (value, start, end) => {
      for (let i = start; i < end; i++) sums[order[i]] += trees.values[value];
    });
  }
}
