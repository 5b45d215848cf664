import type { ModelOf } from '#shared/analysis/model';
import type { Features } from '../../data/inputs';
import { randomStream, sampleRows } from '../../stats/random';
import { requireMemory } from '../../memory';
import type { Runtime } from '../../runtime';
import { allRows, gather, type Rows } from '../../stats/rows';
import { heldOutParts, type Part } from '../held-out-parts';
import { FITTING, type Goal, type Job, outputCount } from '../job';
import { binRows, emptyBinned, fitBins, type FeatureBins } from '../trees/bins';
import { Grower } from '../trees/grower';
import { LeafSums } from '../trees/leaf-sums';
import { finishTrees, inBinnedBlocks, type Trees } from '../trees/trees';
import { Booster, type Workspace } from './booster';
import { LEAF_PENALTY } from './loss';
import { lossFor, outputsOf } from './losses';

type Boosting = ModelOf<'boosting'>;

export interface Boosted {
  kind: 'boosting';
  goal: Goal;
  bins: FeatureBins[];
  /**
   * The raw scores before any tree: one for a number or two classes, else one for each class. The trees add to them in
   * turn.
   */
  start: number[];
  trees: Trees;
}

function prepare(job: Job<Boosting>, boosters: number, runtime: Runtime): Workspace & { bins: FeatureBins[] } {
  const { model, goal, examples, rows, seed } = job;
  const loss = lossFor(goal, model.loss);
  const rowBytes = 3 * examples.features.columns.length + 64 + 8 * (loss.width + 1) * boosters;
  requireMemory(rowBytes * rows.length, { kind: 'boosting' }, runtime, { key: 'model' });
  const bins = fitBins(examples.features, rows, seed, runtime);
  const binned = binRows(bins, examples.features, rows, emptyBinned(bins.length, rows.length), runtime);
  const shape = {
    leaves: model.leaves,
    leafRows: model.leafRows ?? Math.min(20, Math.ceil(rows.length / 20)),
    featureShare: model.featureShare ?? 1,
    randomCuts: model.randomCuts ?? false,
    penalty: LEAF_PENALTY,
  };
  const byRow = (): Float64Array => new Float64Array(rows.length);
  return {
    bins,
    binned,
    loss,
    seed,
    grower: new Grower(bins, binned, shape, rows.length),
    y: gather(examples.y, rows),
    derivatives: { gradients: byRow(), weights: loss.weighted ? byRow() : undefined },
    drawn: new Int32Array(rows.length),
    others: new Int32Array(rows.length),
    routed: new Int32Array(2 * rows.length),
    leafOf: new Uint16Array(rows.length),
    learningRate: model.learningRate,
    rowShare: model.rowShare ?? 1,
  };
}

/** Grows exactly `model.trees` rounds: with early stopping, `withRoundsFixed` chooses that number first. */
export function boost(job: Job<Boosting>, runtime: Runtime): Boosted {
  const workspace = prepare(job, 1, runtime);
  const booster = new Booster(workspace, { kept: allRows(job.rows.length), held: new Int32Array(0) }, 'all');
  for (let round = 0; round < job.model.trees; round++) {
    runtime.progress(FITTING, round / job.model.trees);
    booster.advance(runtime);
  }
  return {
    kind: 'boosting',
    goal: job.goal,
    bins: workspace.bins,
    start: booster.start,
    trees: finishTrees(booster.trees),
  };
}

/** When only the held-out errors are wanted, a fit on this many rows has about the errors of a fit on all of them. */
const ROWS_FOR_ERRORS = 60_000;

/** How many rounds without improvement end the search. A small learning rate or a long run has longer plateaus. */
function patience(model: Boosting, bestRound: number): number {
  return Math.max(10, 1 / model.learningRate, bestRound / 8);
}

/**
 * Boosts a model for each cross-validation fold, in step. Early stopping follows their summed held-out loss, which is
 * far steadier than one fold's. Returns the model with its number of rounds fixed, and the held-out rows' outputs after
 * that many rounds.
 */
export function crossValidateBoosting(
  job: Job<Boosting>,
  runtime: Runtime,
  parts: Part[] = heldOutParts(job),
): { model: Boosting; outputs: Float64Array } {
  const { model } = job;
  if (parts.length === 0) return { model: { ...model, earlyStopping: false }, outputs: new Float64Array(0) };
  const workspace = prepare(job, parts.length, runtime);
  const mostKept = model.earlyStopping ? Infinity : ROWS_FOR_ERRORS;
  const boosters = parts.map(({ kept, held }, index) => {
    const sample = sampleRows(kept, mostKept, randomStream(job.seed, 'kept-rows', index));
    return new Booster(workspace, { kept: sample, held }, index);
  });
  const outputs = new Float64Array(parts.reduce((sum, { held }) => sum + held.length, 0) * outputCount(job.goal));
  let best = { round: 0, loss: Infinity };
  for (let round = 1; round <= model.trees; round++) {
    runtime.progress(FITTING, round / model.trees);
    for (const booster of boosters) booster.advance(runtime);
    if (!model.earlyStopping && round < model.trees) continue;
    const loss = boosters.reduce((sum, booster) => sum + booster.heldLoss(), 0);
    if (best.round === 0 || loss < best.loss) {
      best = { round, loss };
      let first = 0;
      boosters.forEach((booster, index) => {
        booster.writeHeldOutputs(outputs, first);
        first += parts[index].held.length;
      });
    } else if (round - best.round >= patience(model, best.round)) break;
  }
  return { model: { ...model, trees: best.round, earlyStopping: false }, outputs };
}

/** Each class grows a tree in each fold. Folds are left out of early stopping to keep a round near this many trees. */
const TREES_IN_A_ROUND = 100;

/** The model with its number of rounds fixed, by early stopping if it asks for that. */
export function withRoundsFixed(job: Job<Boosting>, runtime: Runtime): Boosting {
  if (!job.model.earlyStopping) return job.model;
  const folds = Math.ceil(TREES_IN_A_ROUND / outputCount(job.goal));
  return crossValidateBoosting(job, runtime, heldOutParts(job).slice(0, folds)).model;
}

export function predictBoosted({ goal, bins, start, trees }: Boosted, features: Features, rows: Rows): Float64Array {
  const width = start.length;
  const scores = new Float64Array(rows.length * width);
  inBinnedBlocks(bins, features, rows, (binned, _, count, first) => {
    const leafSums = new LeafSums(trees, binned, count);
    for (let score = 0; score < width; score++) {
      const sums = leafSums.over(score, width, start[score]);
      for (let i = 0; i < count; i++) scores[(first + i) * width + score] = sums[i];
    }
  });
  return outputsOf(goal, scores);
}
