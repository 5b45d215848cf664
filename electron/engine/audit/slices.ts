import { formatNumber } from '#shared/format';
import type { Slice } from '#shared/results/diagnostics';
import { sliceLabel } from '#shared/wording/diagnostics';
import { binByEdges } from '../stats/simd/bin-by-edges';
import { clopperPearson } from '../stats/coverage-tests';
import { thinned } from '../stats/random';
import { gatherPresent, type Rows } from '../stats/rows';
import { quantilesInPlace } from '../stats/select';
import type { Answered } from './answered';

/** Edges come from this many values at most: they only need to be about right. */
const EDGE_SAMPLE = 20_000;
/** Widths that differ by rounding alone belong together. */
const SAME = 1e-7;

/** Edges for `count` bins of about equal size. A bin reaches up to and includes its edge, so equal values share one. */
export function equalEdges(values: Float64Array, places: Rows, count: number): Float64Array {
  const present = gatherPresent(values, thinned(places, EDGE_SAMPLE));
  const shares = Array.from({ length: present.length > 0 ? count - 1 : 0 }, (_, i) => (i + 1) / count);
  return Float64Array.from(quantilesInPlace(present, shares), (edge) => edge + SAME * Math.abs(edge));
}

/** One bin's rows, and the sum over them of each series. */
export interface Bin {
  rows: number;
  covered: number;
  least: number;
  most: number;
  sums: number[];
}

/** As many as a byte can name. */
const BINS = 256;

function byBin(start: number): Float64Array {
  return new Float64Array(BINS).fill(start);
}

function sumsOf(values: Float64Array, places: Rows, bins: Uint8Array): Float64Array {
  const sums = byBin(0);
  for (let i = 0; i < places.length; i++) sums[bins[i]] += values[places[i]];
  return sums;
}

function spansOf(values: Float64Array, places: Rows, bins: Uint8Array, covered: Uint8Array): Float64Array[] {
  const figures = [0, 0, Infinity, -Infinity].map(byBin);
  const [rows, hits, least, most] = figures;
  for (let i = 0; i < places.length; i++) {
    const bin = bins[i];
    const value = values[places[i]];
    rows[bin]++;
    hits[bin] += covered[places[i]];
    if (value < least[bin]) least[bin] = value;
    if (value > most[bin]) most[bin] = value;
  }
  return figures;
}

/** The bins that hold anything. NaN, which is bin 0, is left out. */
export function tallyBins(
  values: Float64Array,
  places: Rows,
  edges: Float64Array,
  covered: Uint8Array,
  series: Float64Array[] = [],
): Bin[] {
  const bins = binByEdges(edges, values, places, new Uint8Array(places.length));
  const [rows, hits, least, most] = spansOf(values, places, bins, covered);
  const sums = series.map((each) => sumsOf(each, places, bins));
  return Array.from({ length: edges.length + 2 }, (_, bin) => ({
    ...{ rows: rows[bin], covered: hits[bin], least: least[bin], most: most[bin] },
    sums: sums.map((each) => each[bin]),
  })).filter((tally, bin) => bin > 0 && tally.rows > 0);
}

export function sliceOf({ rows, covered, least, most }: Bin, format: (value: number) => string = formatNumber): Slice {
  const label = sliceLabel(format(least), format(most));
  return { label, testRows: rows, covered, coverage: covered / rows, ci: clopperPearson(covered, rows) };
}

/** Coverage by a value of each row: in fifths, or between the edges given. */
export function slicesBy(
  { counted, judgement }: Answered,
  values: Float64Array,
  edges = equalEdges(values, counted, 5),
  format?: (value: number) => string,
): Slice[] {
  return tallyBins(values, counted, edges, judgement.covered).map((bin) => sliceOf(bin, format));
}
