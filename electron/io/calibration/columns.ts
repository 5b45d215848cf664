import * as z from 'zod';
import type { Encoding } from '../../engine/data/encoding';
import type { GroupIndex } from '../../engine/data/grouping';
import { MOST_EDGES } from '../../engine/stats/simd/bin-by-edges';
import type { Profile } from '../../engine/stats/distribution-shift';
import type { Fences } from '../../engine/stats/fences';
import { areDistinct, ascendingFloats, count, counts, labels, LENGTHS, nonEmpty, number, sum, where } from './codecs';

export const column = z.strictObject({ name: z.string(), type: z.enum(['number', 'category', 'date', 'text']) });

export const encoding: z.ZodType<Encoding> = z.discriminatedUnion('type', [
  z.strictObject({ name: z.string(), type: z.enum(['number', 'date']) }),
  z.strictObject({ name: z.string(), type: z.literal('category'), levels: labels }),
]);

export const groups: z.ZodType<GroupIndex> = where(
  z.strictObject({
    columns: z.array(z.strictObject({ name: z.string(), levels: labels })),
    cells: nonEmpty(z.array(count)),
  }),
  'cells that do not fit the levels',
  ({ columns, cells }) =>
    areDistinct(cells.map(String)) &&
    cells.every((cell) => cell.length === columns.length && cell.every((level, j) => level < columns[j].levels.length)),
);

const profile: z.ZodType<Profile> = where(
  z.strictObject({ rows: count, missing: count, counts, cuts: ascendingFloats.optional() }),
  'counts that do not add up',
  (own) => own.missing + sum(own.counts) === own.rows,
);

/** A number is counted below, at and above each cut. A category has two spare bins, for levels that it never had. */
function hasBinsFor({ counts: { length }, cuts }: Profile, levels?: string[]): boolean {
  return cuts
    ? !levels && cuts.length <= MOST_EDGES && length === 2 * cuts.length + 1
    : levels !== undefined && length === levels.length + 2;
}

const numberProfile = where(profile, LENGTHS, (own) => hasBinsFor(own));

export const reference = z.strictObject({
  columns: z.array(
    where(z.strictObject({ encoding, profile }), LENGTHS, (own) => hasBinsFor(own.profile, own.encoding.levels)),
  ),
  output: numberProfile.optional(),
  scores: numberProfile,
});

export const fences: z.ZodType<Fences[]> = z.array(
  where(
    z.strictObject({ name: z.string(), low: number, high: number, usual: z.tuple([number, number]).optional() }),
    'ends out of order',
    (own) => !(own.low > own.high),
  ),
);
