import * as z from 'zod';
import type { FeatureBins } from '../../engine/learners/trees/bins';
import type { Trees } from '../../engine/learners/trees/trees';
import { areDistinct, areIndices, ascendingFloats, count, floats, ints, where } from './codecs';

const LEAF = -1;
const NODE_SIZE = 3;
const MASK_SIZE = 8;
/** A bin is one byte, and bin 0 is for missing values. */
const MOST_BINS = 255;

/** Whether these are different levels of a category that has `levelCount` of them. */
export function areLevels(codes: number[], levelCount: number): boolean {
  return levelCount > 0 && codes.length <= MOST_BINS && areIndices(codes, levelCount) && areDistinct(codes);
}

export function binsCodec(levelCounts: number[]): z.ZodType<FeatureBins[]> {
  const bins = z.strictObject({ edges: ascendingFloats.optional(), codes: z.array(count).optional() });
  const fits = ({ edges, codes }: z.output<typeof bins>, feature: number): boolean =>
    edges
      ? !codes && levelCounts[feature] === 0 && edges.length < MOST_BINS
      : codes !== undefined && areLevels(codes, levelCounts[feature]);
  // The rule leaves exactly one of the two keys. A union would say so too, at twice the time for each category.
  return where(
    z.array(bins),
    'bins that do not fit the features',
    (all) => all.length === levelCounts.length && all.every(fits),
  ) as z.ZodType<FeatureBins[]>;
}

export const trees = z.strictObject({
  roots: ints,
  nodes: ints,
  masks: ints,
  values: floats,
}) satisfies z.ZodType<Trees>;

export const BROKEN_TREES = 'a broken tree';

/**
 * Whether every row ends in a leaf of `leafSize` values. Each node must be a root or have one parent, which comes
 * before it: that rules out a loop.
 */
export function areSound({ roots, nodes, masks, values }: Trees, bins: FeatureBins[], leafSize: number): boolean {
  const linked = new Uint8Array(nodes.length);
  const link = (node: number): boolean => node % NODE_SIZE === 0 && linked[node]++ === 0;
  const lastBins = bins.map((own) => ('edges' in own ? own.edges.length + 1 : own.codes.length));
  if (nodes.length % NODE_SIZE !== 0 || !roots.every(link)) return false;
  let leaves = 0;
  for (let node = 0; node < nodes.length; node += NODE_SIZE) {
    const feature = nodes[node];
    const rule = nodes[node + 1];
    const next = nodes[node + 2];
    if (linked[node] === 0) return false;
    if (feature === LEAF) {
      if (next < 0 || next >= values.length || next % leafSize !== 0) return false;
      leaves++;
    } else {
      if (feature < 0 || feature >= bins.length) return false;
      if (rule < 0 ? ~rule + MASK_SIZE > masks.length : rule >> 1 > lastBins[feature]) return false;
      if (!link(next) || !link(next + NODE_SIZE)) return false;
    }
  }
  return values.length === leaves * leafSize;
}
