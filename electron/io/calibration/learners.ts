import * as z from 'zod';
import type { Design } from '../../engine/learners/design-matrix';
import type { FittedModel } from '../../engine/learners/model';
import type { Neighbours } from '../../engine/learners/neighbours';
import { areIndices, count, floats, ints, LENGTHS, nonEmpty, number, share, sum, where } from './codecs';
import { areLevels, areSound, binsCodec, BROKEN_TREES, trees } from './trees';

/** `levelCounts` has an entry for each feature: 0 for a number, or how many codes a category has. */
export function designCodec(levelCounts: number[]): z.ZodType<Design> {
  const term = where(
    z.union([
      z.strictObject({ feature: count, mean: number, scale: z.number().min(0), missingShare: share }),
      z.strictObject({ feature: count, codes: z.array(count), shares: z.array(share) }),
    ]),
    'a term that does not fit its feature',
    (own) =>
      'codes' in own
        ? areLevels(own.codes, levelCounts[own.feature]) && [0, 1].includes(own.shares.length - own.codes.length)
        : levelCounts[own.feature] === 0,
  );
  const widthOf = (own: z.output<typeof term>): number =>
    'codes' in own ? own.shares.length : Number(own.scale > 0) + Number(own.missingShare > 0);
  return where(
    z.strictObject({ terms: z.array(term), width: count }),
    'terms that do not fit the features',
    ({ terms, width }) =>
      width === sum(terms.map(widthOf)) && terms.every(({ feature }, i) => i === 0 || terms[i - 1].feature < feature),
  );
}

export const neighbours: z.ZodType<Neighbours> = where(
  z.strictObject({ width: count, points: floats, places: ints, boxes: floats, firstPlaces: ints }),
  'a broken index of neighbours',
  ({ width, points, places, boxes, firstPlaces }) =>
    points.length === places.length * width &&
    boxes.length === firstPlaces.length * width * 2 &&
    // The tree is complete, so it has 2ᵏ − 1 nodes.
    Number.isInteger(Math.log2(firstPlaces.length + 1)) &&
    areIndices(firstPlaces, Math.max(1, places.length)) &&
    places.toSorted().every((place, i) => place === i),
);

const classCount = z.int().min(2);

const goal = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('centre') }),
  z.strictObject({ kind: z.literal('quantile'), level: share }),
  z.strictObject({ kind: z.literal('scale') }),
  z.strictObject({ kind: z.literal('classes'), count: classCount }),
]);

/** How many classes a model tells apart; 0 if it predicts a number. */
export function classCountOf(model: FittedModel): number {
  switch (model.kind) {
    case 'boosting':
      return model.goal.kind === 'classes' ? model.goal.count : 0;
    case 'forest':
      return model.width > 1 ? model.width : 0;
    case 'linear':
      return model.classes;
    case 'average':
      return classCountOf(model.members[0]);
  }
}

/** A number needs one score, and so do two classes: the log odds of the second. */
function scoreCountOf(model: FittedModel): number {
  return classCountOf(model) > 2 ? classCountOf(model) : 1;
}

export function modelCodec(levelCounts: number[]): z.ZodType<FittedModel> {
  const bins = binsCodec(levelCounts);
  const boosting = where(
    z.strictObject({ kind: z.literal('boosting'), goal, bins, start: z.array(number), trees }),
    BROKEN_TREES,
    (model) =>
      model.start.length === scoreCountOf(model) &&
      model.trees.roots.length % model.start.length === 0 &&
      areSound(model.trees, model.bins, 1),
  );
  const forest = where(
    z.strictObject({ kind: z.literal('forest'), width: z.int().min(1), bins, batches: nonEmpty(trees) }),
    BROKEN_TREES,
    (model) => model.batches.every((batch) => batch.roots.length > 0 && areSound(batch, model.bins, model.width)),
  );
  const linear = where(
    z.strictObject({
      kind: z.literal('linear'),
      classes: z.union([z.literal(0), classCount]),
      design: designCodec(levelCounts),
      coefficients: floats,
    }),
    LENGTHS,
    (model) => model.coefficients.length === scoreCountOf(model) * (model.design.width + 1),
  );
  const average = where(
    z.strictObject({
      kind: z.literal('average'),
      members: z.array(z.discriminatedUnion('kind', [boosting, forest, linear])),
      weights: z.array(z.number().min(0)),
    }),
    'members that cannot be averaged',
    ({ members, weights }) =>
      weights.length === members.length && sum(weights) > 0 && new Set(members.map(classCountOf)).size === 1,
  );
  return z.discriminatedUnion('kind', [boosting, forest, linear, average]);
}

export function regressionModelCodec(levelCounts: number[]): z.ZodType<FittedModel> {
  return where(modelCodec(levelCounts), 'a model of classes', (model) => classCountOf(model) === 0);
}
