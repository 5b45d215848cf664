import * as z from 'zod';
import type { Space } from '../../engine/learners/detectors/space';
import type { Detector } from '../../engine/tasks/outliers/detector';
import type { UsualValues } from '../../engine/tasks/outliers/reasons';
import { areIndices, count, counts, floats, ints, LENGTHS, number, sum, where } from './codecs';
import { type Context, MISFIT } from './context';
import { neighbours } from './learners';

/** The nodes kept for each isolation tree. */
const SLOTS = 256;
/** A number is missing, present, or off the constant that it was. A category is missing, or at one of its codes. */
const NUMBER_STATES = 3;

function spaceCodec(levelCounts: number[]): z.ZodType<Space> {
  const placement = z.strictObject({
    centre: number,
    scale: number,
    coordinate: count,
    stateCoordinates: counts,
    stateDistances: floats,
    unseenDistance: z.number(),
  });
  return where(
    z.strictObject({ placements: z.array(placement), width: count }),
    'coordinates that do not fit the features',
    ({ placements, width }) => {
      const used = new Set([0, ...placements.flatMap((own) => [own.coordinate, ...own.stateCoordinates])]);
      return (
        used.size === width &&
        areIndices([...used], width) &&
        placements.length === levelCounts.length &&
        placements.every(({ stateCoordinates, stateDistances }, feature) => {
          const states = levelCounts[feature] > 0 ? levelCounts[feature] + 1 : NUMBER_STATES;
          return stateCoordinates.length === states && stateDistances.length === states;
        })
      );
    },
  );
}

function detectorCodec({ levelCounts }: Context): z.ZodType<Detector> {
  const space = spaceCodec(levelCounts);
  const index = where(neighbours, 'no neighbours', ({ places }) => places.length > 0);
  const commonScale = z.strictObject({ median: z.number(), spread: z.number().positive() });
  return z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('supplied') }),
    where(
      z.strictObject({
        kind: z.literal('isolation-forest'),
        space,
        forest: z.strictObject({
          coordinates: ints,
          thresholds: floats,
          pathLengths: floats,
          sampleSize: z.int().min(2).max(SLOTS),
        }),
      }),
      'a broken tree',
      ({ space: { width }, forest: { coordinates, thresholds, pathLengths } }) =>
        coordinates.length > 0 &&
        coordinates.length % SLOTS === 0 &&
        thresholds.length === coordinates.length &&
        pathLengths.length === coordinates.length &&
        areIndices(coordinates, width),
    ),
    where(
      z.strictObject({ kind: z.literal('knn'), space, index, neighbours: z.int().min(1) }),
      LENGTHS,
      (detector) => detector.index.width === detector.space.width,
    ),
    where(
      z.strictObject({
        kind: z.literal('mahalanobis'),
        space,
        ellipsoid: z.strictObject({ mean: floats, factor: floats }),
      }),
      LENGTHS,
      ({ space: { width }, ellipsoid: { mean, factor } }) => mean.length === width && factor.length === width * width,
    ),
    where(
      z.strictObject({
        kind: z.literal('auto'),
        space,
        combined: z.strictObject({ index, sortedValues: floats, distanceScale: commonScale, rarityScale: commonScale }),
      }),
      LENGTHS,
      ({ space: { width }, combined }) =>
        combined.index.width === width && combined.sortedValues.length === combined.index.points.length,
    ),
  ]);
}

function usualValuesCodec(levelCounts: number[]): z.ZodType<UsualValues> {
  const feature = z.strictObject({
    missingRows: count,
    range: z.strictObject({ low: number, high: number, centre: number, scale: number }).optional(),
    levelRows: counts.optional(),
  });
  return where(
    z.strictObject({ rows: count, features: z.array(feature) }),
    'counts that do not fit the features',
    ({ rows, features }) =>
      features.length === levelCounts.length &&
      features.every(({ missingRows, range, levelRows }, j) =>
        levelRows
          ? !range && levelRows.length === levelCounts[j] && missingRows + sum(levelRows) === rows
          : levelCounts[j] === 0 && (range ? missingRows < rows : missingRows === rows),
      ),
  );
}

export function outlierModelCodec(context: Context): z.ZodType<{ detector: Detector; usual: UsualValues }> {
  const { analysis, levelCounts, classCount } = context;
  // A supplied score comes without features, and is itself the one value that is described.
  const described = analysis.model.kind === 'supplied' ? [0] : levelCounts;
  return where(
    z.strictObject({ detector: detectorCodec(context), usual: usualValuesCodec(described) }),
    MISFIT,
    ({ detector }) => classCount === 0 && detector.kind === analysis.model.kind,
  );
}
