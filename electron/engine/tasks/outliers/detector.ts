import type { Analysis } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import type { Inputs } from '../../data/inputs';
import { type Combined, combinedScores, fitCombined } from '../../learners/detectors/combined';
import { fitIsolationForest, type IsolationForest, isolationScores } from '../../learners/detectors/isolation-forest';
import { knnScores, referenceRows } from '../../learners/detectors/knn';
import { fitMahalanobis, type Mahalanobis, mahalanobisScores } from '../../learners/detectors/mahalanobis';
import { fitSpace, pointsOf, scaledCoordinates, type Space } from '../../learners/detectors/space';
import { buildNeighbours, type Neighbours } from '../../learners/neighbours';
import { blocks, type Runtime } from '../../runtime';
import { randomStream, sampleRows } from '../../stats/random';
import { gather, type Rows } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';

type FittedDetector = { space: Space } & (
  | { kind: 'isolation-forest'; forest: IsolationForest }
  | { kind: 'knn'; index: Neighbours; neighbours: number }
  | { kind: 'mahalanobis'; ellipsoid: Mahalanobis }
  | { kind: 'auto'; combined: Combined }
);

export type Detector = FittedDetector | { kind: 'supplied' };

type Recipe = Pick<Analysis, 'model' | 'seed'>;

const MOST_TRAIN_ROWS = 20_000;
const MOST_TRAIN_VALUES = 20_000_000;
const MOST_COVARIANCE_WIDTH = 1000;
/** A block of points stays in the processor's cache while every tree passes over it. */
const BLOCK_VALUES = 16_384;

function requireRows(rows: Rows): void {
  if (rows.length >= 2) return;
  refuse('too-few-train-rows', { rows: rows.length }, { key: 'split' });
}

function requireCovarianceWidth(width: number): void {
  if (width <= MOST_COVARIANCE_WIDTH) return;
  refuse('too-many-features', { width, most: MOST_COVARIANCE_WIDTH }, { key: 'model' });
}

function fitOnFeatures({ model, seed }: Recipe, { features }: Inputs, rows: Rows, runtime: Runtime): FittedDetector {
  requireRows(rows);
  const sample = sampleRows(rows, MOST_TRAIN_ROWS, randomStream(seed, 'detector-rows'));
  const space = fitSpace(features, sample);
  const { width } = space;
  const chosen = detectorHoldsRows({ model })
    ? referenceRows(sample, width, seed)
    : sampleRows(sample, Math.ceil(MOST_TRAIN_VALUES / width), randomStream(seed, 'detector-points'));
  const points = pointsOf(space, features, chosen);
  switch (model.kind) {
    case 'isolation-forest':
      return { kind: model.kind, space, forest: fitIsolationForest(points, width, model.trees, seed, runtime) };
    case 'knn':
      return { kind: model.kind, space, index: buildNeighbours(points, width), neighbours: model.neighbours };
    case 'mahalanobis':
      requireCovarianceWidth(width);
      return { kind: model.kind, space, ellipsoid: fitMahalanobis(points, width, scaledCoordinates(space), runtime) };
    case 'auto':
      return { kind: model.kind, space, combined: fitCombined(points, width, runtime) };
    default:
      throw new Error(`${model.kind} is not a detector.`);
  }
}

/** Learns what is usual from clean rows. */
export async function fitDetector(recipe: Recipe, inputs: Inputs, rows: Rows, runtime: Runtime): Promise<Detector> {
  return recipe.model.kind === 'supplied' ? { kind: 'supplied' } : fitOnFeatures(recipe, inputs, rows, runtime);
}

function scorePoints(detector: FittedDetector, points: Float64Array): Float64Array {
  switch (detector.kind) {
    case 'isolation-forest':
      return isolationScores(detector.forest, points, detector.space.width);
    case 'knn':
      return knnScores(detector.index, detector.neighbours, points);
    case 'mahalanobis':
      return mahalanobisScores(detector.ellipsoid, points);
    case 'auto':
      return combinedScores(detector.combined, points);
  }
}

/** Finite, and larger for a stranger row. A row's score depends on no other row. */
export function scoreRows(detector: Detector, inputs: Inputs, rows: Rows): Float64Array {
  if (detector.kind === 'supplied') return gather(inputs.score!, rows);
  const { space } = detector;
  const scores = sharedFloats(rows.length);
  const blockRows = Math.max(64, Math.floor(BLOCK_VALUES / space.width));
  const buffer = new Float64Array(blockRows * space.width);
  for (const { start, end } of blocks(rows.length, blockRows)) {
    const points = buffer.subarray(0, (end - start) * space.width);
    scores.set(scorePoints(detector, pointsOf(space, inputs.features, rows.subarray(start, end), points)), start);
  }
  return scores;
}

/** Whether the fitted detector holds the feature values of train rows. */
export function detectorHoldsRows({ model }: Pick<Analysis, 'model'>): boolean {
  return model.kind === 'knn' || model.kind === 'auto';
}
