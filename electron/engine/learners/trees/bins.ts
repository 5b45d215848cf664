import type { Features } from '../../data/inputs';
import { binByEdges } from '../../stats/simd/bin-by-edges';
import { randomStream, sampleRows } from '../../stats/random';
import { stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { sortInPlace } from '../../stats/select';
import { commonLevels, placesOfCodes } from '../common-levels';

/** Bin 0 is missing or unseen. A number's bin is 1 + the edges below it; a category's, 1 + its place in `codes`. */
export type FeatureBins = { edges: Float64Array } | { codes: number[] };

/** A byte for each row's bin of the first feature, then of the second, and so on. */
export interface Binned {
  bytes: Uint8Array;
  rows: number;
}

const MOST_BINS = 255;
const SAMPLED_ROWS = 20_000;

export function binCount(bins: FeatureBins): number {
  return 'edges' in bins ? bins.edges.length + 2 : bins.codes.length + 1;
}

/** Edges between distinct values, placed so that the bins hold about equally many rows. */
function edgesOf(column: Float64Array, rows: Rows, most: number): Float64Array {
  const values = new Float64Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (!Number.isNaN(column[rows[i]])) values[count++] = column[rows[i]];
  const sorted = sortInPlace(values.subarray(0, count));
  let gapsLeft = 0;
  for (let i = 1; i < count; i++) gapsLeft += Number(sorted[i] > sorted[i - 1]);
  const edges: number[] = [];
  for (let i = 1, binStart = 0; i < count && edges.length < most - 1; i++) {
    if (sorted[i] === sorted[i - 1]) continue;
    const binsLeft = most - edges.length;
    if (gapsLeft-- < binsLeft || i - binStart >= (count - binStart) / binsLeft) {
      const middle = sorted[i - 1] / 2 + sorted[i] / 2;
      edges.push(middle < sorted[i] ? middle : sorted[i - 1]);
      binStart = i;
    }
  }
  return Float64Array.from(edges);
}

export function fitBins(features: Features, rows: Rows, seed: number, runtime: Runtime): FeatureBins[] {
  const sample = sampleRows(rows, SAMPLED_ROWS, randomStream(seed, 'bins'));
  // On few rows the search over bins costs more than counting them, and finer ones would only fit noise.
  const most = Math.min(MOST_BINS, Math.max(64, Math.round(2 * Math.sqrt(rows.length))));
  return features.columns.map((column, feature) => {
    stopIfCancelled(runtime);
    return features.levelCounts[feature] > 0
      ? { codes: commonLevels(column, sample, MOST_BINS).map(({ code }) => code) }
      : { edges: edgesOf(column, sample, most) };
  });
}

function binLevels(codes: number[], column: Float64Array, rows: Rows, bytes: Uint8Array, first: number): void {
  const places = placesOfCodes(codes);
  for (let i = 0; i < rows.length; i++) {
    const code = column[rows[i]];
    bytes[first + i] = code >= 0 && code < places.length ? places[code | 0] : 0;
  }
}

/** Allocates the bins of so many features and rows. */
export function emptyBinned(
  features: number,
  rows: number,
  allocate = (length: number): Uint8Array => new Uint8Array(length),
): Binned {
  return { bytes: allocate(features * rows), rows };
}

/** Writes the rows' bins, as rows 0, 1, 2… of `binned`. */
export function binRows(
  bins: FeatureBins[],
  features: Features,
  rows: Rows,
  binned: Binned,
  runtime?: Runtime,
): Binned {
  bins.forEach((own, feature) => {
    if (runtime) stopIfCancelled(runtime);
    const first = feature * binned.rows;
    if ('edges' in own) binByEdges(own.edges, features.columns[feature], rows, binned.bytes, first);
    else binLevels(own.codes, features.columns[feature], rows, binned.bytes, first);
  });
  return binned;
}
