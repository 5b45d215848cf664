import { encode, type Encoding, learnEncoding, levelCount } from '../data/encoding';
import type { Column, Table } from '../data/table';
import { type Profile, profileOf } from '../stats/distribution-shift';
import { thinned } from '../stats/random';
import { allRows, gatherInts, type Rows } from '../stats/rows';

/** What the calibration rows looked like, so that later rows can be held against them. It holds none of them. */
export interface ReferenceDistribution {
  columns: { encoding: Encoding; profile: Profile }[];
  output?: Profile;
  scores: Profile;
}

/** With this many rows a side, any drift that matters is found. */
const MOST_ROWS = 50_000;

/** The places that stand for all in a comparison of distributions. */
export function comparedPlaces(places: Rows): Rows {
  return thinned(places, MOST_ROWS);
}

/** Levels come from all of `included`: were they the calibration rows' own, rare ones would look like drift. */
export function referenceOf(
  table: Table,
  columns: Column[],
  included: Rows,
  scored: Rows,
  { output, scores }: { output?: Float64Array; scores: Float64Array },
): ReferenceDistribution {
  const places = comparedPlaces(allRows(scored.length));
  const rows = gatherInts(scored, places);
  const all = allRows(places.length);
  return {
    columns: columns.map(({ name }) => {
      const encoding = learnEncoding(table, name, included);
      return { encoding, profile: profileOf(encode(table, encoding, rows), levelCount(encoding), all) };
    }),
    output: output && profileOf(output, 0, places),
    scores: profileOf(scores, 0, places),
  };
}
