import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Histograms } from '#electron/engine/learners/trees/histograms';
import { LeafSums } from '#electron/engine/learners/trees/leaf-sums';
import { finishTrees, LEAF, noTrees, partitionAt } from '#electron/engine/learners/trees/trees';
import { randomStream } from '#electron/engine/stats/random';
import { sortInPlace } from '#electron/engine/stats/select';
import { binByEdges } from '#electron/engine/stats/simd/bin-by-edges';

const UNIT = 2 ** 32;
const forSeeds = (check) => fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 150 });

function drawing(seed) {
  const random = randomStream(seed, 'kernels');
  return (count) => Math.floor(random() * count);
}

function binnedTable(below, binCounts) {
  const rows = 1 + below(700);
  return { rows, bytes: Uint8Array.from(binCounts.flatMap((bins) => Array.from({ length: rows }, () => below(bins)))) };
}

function filledHistograms(below) {
  const binCounts = Array.from({ length: 1 + below(9) }, () => [2, 3, 64, 256][below(4)]);
  const binned = binnedTable(below, binCounts);
  const starts = new Int32Array(4 * Math.ceil(binCounts.length / 4) + 1);
  for (let i = 1; i < starts.length; i++) starts[i] = starts[i - 1] + (binCounts[i - 1] ?? 1);
  const histograms = new Histograms(starts, binned, 3, binned.rows);
  for (let i = 0; i < binned.rows; i++) {
    histograms.order[i] = below(binned.rows);
    histograms.packed[i] = (1 + below(3)) * UNIT + below(200_001) - 80_000;
  }
  const plain = (feature, start, end) => {
    const sums = new Array(binCounts[feature]).fill(0);
    for (const row of histograms.order.subarray(start, end))
      sums[binned.bytes[feature * binned.rows + row]] += histograms.packed[row];
    return sums;
  };
  const found = (histogram, feature) => [
    ...histograms.sums.subarray(histogram + starts[feature], histogram + starts[feature + 1]),
  ];
  return { histograms, starts, plain, found, rows: binned.rows, features: [...binCounts.keys()] };
}

test('histograms are the plain sums, whether filled at once, by feature or by subtraction', () =>
  forSeeds((seed) => {
    const below = drawing(seed);
    const { histograms, plain, found, rows, features } = filledHistograms(below);
    const middle = below(rows + 1);
    const [whole, part, single] = [histograms.take(), histograms.take(), histograms.take()];
    histograms.fill(whole, 0, rows);
    histograms.fill(part, middle, rows);
    histograms.subtract(whole, part);
    for (const feature of features) {
      histograms.fillFeature(single, feature, middle, rows);
      expect([whole, part, single].map((each) => found(each, feature)).join(';')).toBe(
        [plain(feature, 0, middle), plain(feature, middle, rows), plain(feature, middle, rows)].join(';'),
      );
    }
  }));

test('the best cut is the one that scoring every cut finds', () =>
  forSeeds((seed) => {
    const below = drawing(seed);
    const { histograms, starts, plain, rows, features } = filledHistograms(below);
    const [leastWeight, penalty] = [1 + below(20), below(3)];
    const histogram = histograms.take();
    histograms.fill(histogram, 0, rows);
    const total = plain(0, 0, rows).reduce((sum, each) => sum + each);
    const weightOf = (sum) => Math.round(sum / UNIT);
    const sideScore = (sum) => (sum - weightOf(sum) * UNIT) ** 2 / (weightOf(sum) + penalty);
    const scoring = { unit: UNIT, total, leastWeight, penalty, score: sideScore(total) };
    for (const feature of features) {
      let left = 0;
      const scores = plain(feature, 0, rows).map((sum) => {
        left += sum;
        const isAllowed = Math.min(weightOf(left), weightOf(total - left)) >= leastWeight;
        return isAllowed ? sideScore(left) + sideScore(total - left) : 0;
      });
      const [before, first] = [scoring.score, histogram + starts[feature]];
      const cut = histograms.bestCut(scoring, first, first + scores.length - 1, 0);
      const best = Math.max(before, ...scores);
      expect(scoring.score / best).toBeCloseTo(1, 12);
      expect((cut < 0 ? before : scores[cut - first]) / best).toBeCloseTo(1, 12);
    }
  }));

function randomTrees(below, features) {
  const trees = noTrees();
  for (const leaves of [1, 2, 31, 200, 300, 1 + below(60)]) {
    const open = [trees.nodes.push(LEAF, 0, 0) - 3];
    trees.roots.push(open[0]);
    while (open.length < leaves) {
      const [node] = open.splice(below(open.length), 1);
      const rule = below(2) ? [0, 1, 510, 511, below(512), below(512)][below(6)] : ~trees.masks.length;
      if (rule < 0) trees.masks.push(...Array.from({ length: 8 }, () => below(2 ** 32) | 0));
      trees.nodes.splice(node, 3, below(features), rule, trees.nodes.length);
      open.push(trees.nodes.push(LEAF, 0, 0) - 3, trees.nodes.push(LEAF, 0, 0) - 3);
    }
    for (const node of open) trees.nodes[node + 2] = trees.values.push(below(1000) / 7) - 1;
  }
  return finishTrees(trees);
}

function leafValue({ nodes, masks, values }, node, binOf) {
  while (nodes[node] !== LEAF) {
    const [bin, rule] = [binOf(nodes[node]), nodes[node + 1]];
    const right = rule < 0 ? (masks[~rule + (bin >> 5)] >> bin) & 1 : bin === 0 ? rule & 1 : Number(bin > rule >> 1);
    node = nodes[node + 2] + 3 * right;
  }
  return values[nodes[node + 2]];
}

test('leaf values are summed as by walking each row down each tree', () =>
  forSeeds((seed) => {
    const below = drawing(seed);
    const binned = binnedTable(below, [256, 256, 3]);
    const trees = randomTrees(below, 3);
    const count = 1 + below(binned.rows);
    const leafSums = new LeafSums(trees, binned, count);
    for (const first of [0, 1]) {
      const roots = trees.roots.filter((_, tree) => tree % 2 === first);
      const plain = Array.from({ length: count }, (_, row) =>
        roots.reduce((sum, root) => sum + leafValue(trees, root, (f) => binned.bytes[f * binned.rows + row]), 0.5),
      );
      expect(leafSums.over(first, 2, 0.5).join()).toBe(plain.join());
    }
  }));

test('rows are parted in the kernel as they are outside it', () =>
  forSeeds((seed) => {
    const below = drawing(seed);
    const binned = binnedTable(below, [256, 256, 3]);
    const trees: any = randomTrees(below, 3);
    const histograms = new Histograms(Int32Array.of(0, 256, 512, 515, 516), binned, 2, 2 * binned.rows);
    for (let i = 0; i < binned.rows; i++) histograms.order[i] = below(binned.rows);
    const order = histograms.order.slice();
    for (const node of trees.roots.filter((root) => trees.nodes[root] !== LEAF)) {
      const [start, end] = [below(binned.rows), binned.rows];
      expect(histograms.partition(trees, node, start, end)).toBe(partitionAt(trees, node, binned, order, start, end));
      expect(histograms.order.subarray(0, end).join()).toBe(order.subarray(0, end).join());
    }
  }));

test('a value’s bin is one more than the edges below it, and 0 if it is missing', () =>
  forSeeds((seed) => {
    const below = drawing(seed);
    const edges = Float64Array.from({ length: [0, 15, 16, 254, below(255)][below(5)] }, () => below(300)).sort();
    const column = Float64Array.from(
      { length: 300 },
      () => [NaN, Infinity, -Infinity][below(20)] ?? below(620) / 2 - 5,
    );
    const rows = Int32Array.from({ length: below(2500) }, () => below(300));
    const plain = Array.from(column, (value) => (Number.isNaN(value) ? 0 : 1 + edges.filter((e) => e < value).length));
    const bins = binByEdges(edges, column, rows, new Uint8Array(rows.length + 3), 3);
    expect(bins.join()).toBe([0, 0, 0, ...rows.map((row) => plain[row])].join());
  }));

test('sorting in place agrees with the built-in sort, with ties and infinities too', () =>
  forSeeds((seed) => {
    const below = drawing(seed);
    const kinds = [1, 3, 1e9][below(3)];
    const values = Float64Array.from({ length: below(2000) }, () => (below(50) ? below(kinds) - 1 : Infinity));
    expect(sortInPlace(values.slice()).join()).toBe(values.sort().join());
  }));
