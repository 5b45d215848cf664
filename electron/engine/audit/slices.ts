import { formatNumber } from '#shared/format';
import type { Slice } from '#shared/results/diagnostics';
import { countBelow, quantilesInPlace } from '../maths/select';
import { sumAt } from '../maths/summaries';
import { placesByKey, type Rows } from '../table/rows';
import { clopperPearson } from './statistics';

/** Some places, and the least and greatest of their values. */
export interface Bin {
  places: Rows;
  least: number;
  most: number;
}

/** Edges come from this many values at most: they only need to be about right. */
const EDGE_SAMPLE = 20_000;
/** Widths that differ by rounding alone belong together. */
const SAME = 1e-7;

/** At most `count` bins of about equal size, in ascending order; equal values share one. NaN is left out. */
export function equalBins(values: Float64Array, places: Rows, count: number): Bin[] {
  const step = Math.ceil(places.length / EDGE_SAMPLE);
  const sample = Float64Array.from({ length: Math.ceil(places.length / step) }, (_, i) => values[places[i * step]]);
  const shares = Array.from({ length: count - 1 }, (_, i) => (i + 1) / count);
  const present = sample.filter((value) => !Number.isNaN(value));
  const edges = present.length > 0 ? quantilesInPlace(present, shares) : [];
  return binsAt(
    values,
    places,
    edges.map((edge) => edge + SAME * Math.abs(edge)),
  );
}

/** The bins that hold anything, each reaching up to and including its edge. */
export function binsAt(values: Float64Array, places: Rows, edges: number[]): Bin[] {
  const sortedEdges = Float64Array.from(edges);
  const keys = new Int32Array(places.length);
  for (let i = 0; i < keys.length; i++) {
    const value = values[places[i]];
    keys[i] = Number.isNaN(value) ? -1 : countBelow(sortedEdges, value);
  }
  return placesByKey(keys, edges.length + 1)
    .filter((own) => own.length > 0)
    .map((own) => {
      let least = Infinity;
      let most = -Infinity;
      for (let i = 0; i < own.length; i++) {
        const value = values[(own[i] = places[own[i]])];
        if (value < least) least = value;
        if (value > most) most = value;
      }
      return { places: own, least, most };
    });
}

export function rangeLabel({ least, most }: Bin, format: (value: number) => string = formatNumber): string {
  return format(least) === format(most) ? format(least) : `${format(least)} to ${format(most)}`;
}

export function sliceOf(label: string, places: Rows, coveredAt: Uint8Array): Slice {
  const covered = sumAt(coveredAt, places);
  const testRows = places.length;
  return { label, testRows, covered, coverage: covered / testRows, ci: clopperPearson(covered, testRows) };
}
