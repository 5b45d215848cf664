import type { ModelOf } from '#shared/analysis/model';
import type { Features } from '../data/inputs';
import { deriveSeed, normal, randomStream, type Random } from '../stats/random';
import { sharedBytes } from '../stats/shared-arrays';
import { blocks, stopIfCancelled, type Runtime, type ParallelTask } from '../runtime';
import { gather, type Rows } from '../stats/rows';
import { bootstrap } from './bootstrap';
import { heldOutParts, heldPlaces, numberUnits } from './held-out-parts';
import { FITTING, outputCount, type Job } from './job';
import { binRows, emptyBinned, fitBins, type Binned, type FeatureBins } from './trees/bins';
import { Grower, type TreeShape } from './trees/grower';
import { packGradients } from './trees/packed-gradients';
import { finishTrees, inBinnedBlocks, noTrees, route, type Trees } from './trees/trees';

export interface Forest {
  kind: 'forest';
  /** Values in each leaf: the mean, or each class's share. */
  width: number;
  bins: FeatureBins[];
  batches: Trees[];
}

/** The trees `start` to `end` − 1, which one task grows. Rows are indices into the job's rows. */
interface Batch {
  bins: FeatureBins[];
  binned: Binned;
  shape: TreeShape;
  y: Float64Array;
  /** 0 for regression. */
  classes: number;
  unitOf: Int32Array;
  unitCount: number;
  draws: number;
  held: Rows;
  seed: number;
  start: number;
  end: number;
}

interface GrownBatch {
  trees: Trees;
  /**
   * For each held-out row, the summed values of the trees whose bootstrap left it out, then the number of those trees.
   */
  outOfBag: Float64Array;
}

const BATCH_TREES = 25;
/**
 * These two limit a tree's time and size on a large table. Each tree draws its own rows, so the forest still uses all.
 */
const MOST_DRAWN_ROWS = 50_000;
const MOST_LEAF_VALUES = 4096;

/**
 * Fills in the target that a tree's splits are chosen for. Each class is given a random number, anew for each tree, so
 * that many classes cost no more than two (Joly, Geurts and Wehenkel 2014). The target is centred, so that rounding it
 * keeps the digits in which rows differ.
 */
function fillSplitTarget({ y, classes }: Batch, drawn: Rows, random: Random, target: Float64Array): void {
  const numbers = Array.from({ length: classes }, () => normal(random));
  let sum = 0;
  for (const row of drawn) sum += classes ? numbers[y[row]] : y[row];
  for (const row of drawn) target[row] = (classes ? numbers[y[row]] : y[row]) - sum / drawn.length;
}

function pushLeaf({ y, classes }: Batch, order: Rows, start: number, end: number, values: number[]): void {
  const first = values.length;
  if (classes) {
    for (let c = 0; c < classes; c++) values.push(0);
    for (let i = start; i < end; i++) values[first + y[order[i]]]++;
    for (let c = 0; c < classes; c++) values[first + c] /= end - start;
  } else {
    let sum = 0;
    for (let i = start; i < end; i++) sum += y[order[i]] - y[order[start]];
    values.push(y[order[start]] + sum / (end - start));
  }
}

function growBatch(batch: Batch, runtime: Runtime): GrownBatch {
  const { binned, y, held } = batch;
  const width = batch.classes || 1;
  const trees = noTrees();
  const target = new Float64Array(y.length);
  const lastDrawnBy = new Int32Array(y.length).fill(-1);
  const slotOf = new Int32Array(y.length);
  held.forEach((row, i) => (slotOf[row] = i * (width + 1)));
  const outOfBag = new Float64Array(held.length * (width + 1));
  const unseen = new Int32Array(2 * held.length);
  for (let tree = batch.start; tree < batch.end; tree++) {
    stopIfCancelled(runtime);
    const random = randomStream(batch.seed, 'forest', tree);
    const drawn = bootstrap(batch.unitOf, batch.unitCount, batch.draws, random);
    const grower = new Grower(batch.bins, binned, batch.shape, drawn.length);
    grower.order.set(drawn);
    fillSplitTarget(batch, drawn, random, target);
    const packedGradients = packGradients(target, undefined, drawn, drawn.length, grower.packed);
    grower.grow(trees, packedGradients, drawn.length, deriveSeed(batch.seed, 'forest-splits', tree), (start, end) =>
      pushLeaf(batch, grower.order, start, end, trees.values),
    );

    for (const row of drawn) lastDrawnBy[row] = tree;
    let count = 0;
    for (const row of held) if (lastDrawnBy[row] !== tree) unseen[count++] = row;
    route(trees, tree - batch.start, binned, unseen, count, (value, start, end) => {
      for (let i = start; i < end; i++) {
        const slot = slotOf[unseen[i]];
        for (let c = 0; c < width; c++) outOfBag[slot + c] += trees.values[value + c];
        outOfBag[slot + width]++;
      }
    });
  }
  return { trees: finishTrees(trees), outOfBag };
}

export const growForestBatch: ParallelTask<Batch, GrownBatch> = { name: 'grow-forest-batch', run: growBatch };

/** Each row's mean over the trees that did not draw it. A row that every tree drew takes the mean over all rows. */
function meanOutOfBag(grown: GrownBatch[], width: number): Float64Array {
  const sums = grown[0].outOfBag;
  for (const { outOfBag } of grown.slice(1)) for (let i = 0; i < sums.length; i++) sums[i] += outOfBag[i];
  const overall = new Float64Array(width + 1);
  for (let i = 0; i < sums.length; i++) overall[i % (width + 1)] += sums[i];
  return new Float64Array((sums.length / (width + 1)) * width).map((_, i) => {
    const slot = Math.floor(i / width) * (width + 1);
    const trees = sums[slot + width];
    return trees > 0 ? sums[slot + (i % width)] / trees : overall[i % width] / Math.max(1, overall[width]);
  });
}

/** A random forest, and the out-of-bag outputs of the job's held rows. */
export async function growForest(
  job: Job<ModelOf<'forest'>>,
  runtime: Runtime,
): Promise<{ fitted: Forest; outputs: Float64Array }> {
  const { model, goal, examples, rows, seed } = job;
  const width = outputCount(goal);
  const classes = goal.kind === 'classes' ? goal.count : 0;
  const bins = fitBins(examples.features, rows, seed, runtime);
  const { unitOf, count: unitCount } = numberUnits(examples.units, rows);
  const drawnRows = Math.min(rows.length, MOST_DRAWN_ROWS);
  const leafRows = model.leafRows ?? Math.min(classes ? 3 : 5, Math.ceil(rows.length / 20));
  const shared = {
    bins,
    binned: binRows(bins, examples.features, rows, emptyBinned(bins.length, rows.length, sharedBytes), runtime),
    shape: {
      leaves: Infinity,
      leafRows: Math.max(leafRows, Math.floor((drawnRows * Math.sqrt(width)) / MOST_LEAF_VALUES)),
      featureShare: model.featureShare ?? Math.max(classes ? 0 : 1 / 3, 1 / Math.sqrt(bins.length || 1)),
      randomCuts: model.randomCuts ?? false,
      penalty: 0,
    },
    y: gather(examples.y, rows),
    classes,
    unitOf,
    unitCount,
    draws: Math.ceil((unitCount * drawnRows) / rows.length),
    held: heldPlaces(heldOutParts(job)),
    seed,
  };
  const batches = blocks(model.trees, BATCH_TREES).map((block) => ({ ...shared, ...block }));
  const grown = await runtime.map(growForestBatch, batches, FITTING);
  return {
    fitted: { kind: 'forest', width, bins, batches: grown.map(({ trees }) => trees) },
    outputs: meanOutOfBag(grown, width),
  };
}

/** The mean of the trees' values and the sum of their squared deviations from it, by Welford's update. */
function treeMoments(forest: Forest, features: Features, rows: Rows): { means: Float64Array; squares: Float64Array } {
  const { width } = forest;
  const means = new Float64Array(rows.length * width);
  const squares = new Float64Array(rows.length * width);
  inBinnedBlocks(forest.bins, features, rows, (binned, order, count, first) => {
    let seen = 0;
    for (const trees of forest.batches) {
      for (let tree = 0; tree < trees.roots.length; tree++) {
        const share = 1 / ++seen;
        route(trees, tree, binned, order, count, (value, start, end) => {
          for (let c = 0; c < width; c++) {
            const own = trees.values[value + c];
            for (let i = start; i < end; i++) {
              const slot = (first + order[i]) * width + c;
              const gap = own - means[slot];
              means[slot] += gap * share;
              squares[slot] += gap * (own - means[slot]);
            }
          }
        });
      }
    }
  });
  return { means, squares };
}

export function predictForest(forest: Forest, features: Features, rows: Rows): Float64Array {
  return treeMoments(forest, features, rows).means;
}

/** The standard deviation of the trees' predictions. */
export function spreadOfTrees(forest: Forest, features: Features, rows: Rows): Float64Array {
  const count = forest.batches.reduce((sum, { roots }) => sum + roots.length, 0);
  return treeMoments(forest, features, rows).squares.map((sum) => Math.sqrt(sum / (count - 1)));
}
