import { formatNumber } from '#shared/format';
import type { Slice } from '#shared/results/diagnostics';
import { thinned } from '../maths/random';
import { quantilesInPlace } from '../maths/select';
import { gather, type Rows } from '../table/rows';
import { clopperPearson } from './statistics';

/** Edges come from this many values at most: they only need to be about right. */
const EDGE_SAMPLE = 20_000;
/** Widths that differ by rounding alone belong together. */
const SAME = 1e-7;

/** Edges for `count` bins of about equal size. A bin reaches up to and includes its edge, so equal values share one. */
export function equalEdges(values: Float64Array, places: Rows, count: number): Float64Array {
  const present = gather(values, thinned(places, EDGE_SAMPLE)).filter((value) => !Number.isNaN(value));
  const shares = Array.from({ length: present.length > 0 ? count - 1 : 0 }, (_, i) => (i + 1) / count);
  return Float64Array.from(quantilesInPlace(present, shares), (edge) => edge + SAME * Math.abs(edge));
}

/** One bin's rows, and the sum over them of each series. */
export class Bin {
  rows = 0;
  covered = 0;
  least = Infinity;
  most = -Infinity;
  readonly sums: Float64Array;

  constructor(seriesCount: number) {
    this.sums = new Float64Array(seriesCount);
  }
}

function fill(
  bins: Bin[],
  values: Float64Array,
  places: Rows,
  edges: Float64Array,
  covered: Uint8Array,
  series: Float64Array[],
): void {
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    const value = values[place];
    if (Number.isNaN(value)) continue;
    // The edges are few, and counting them has no branch to mispredict.
    let passed = 0;
    for (let edge = 0; edge < edges.length; edge++) passed += +(edges[edge] < value);
    const bin = bins[passed];
    bin.rows++;
    bin.covered += covered[place];
    if (value < bin.least) bin.least = value;
    if (value > bin.most) bin.most = value;
    for (let s = 0; s < series.length; s++) bin.sums[s] += series[s][place];
  }
}

/** The bins that hold anything, in one pass over the places. NaN is left out. */
export function tallyBins(
  values: Float64Array,
  places: Rows,
  edges: Float64Array,
  covered: Uint8Array,
  series: Float64Array[] = [],
): Bin[] {
  const bins = Array.from({ length: edges.length + 1 }, () => new Bin(series.length));
  fill(bins, values, places, edges, covered, series);
  return bins.filter(({ rows }) => rows > 0);
}

export function sliceOf({ rows, covered, least, most }: Bin, format: (value: number) => string = formatNumber): Slice {
  const label = format(least) === format(most) ? format(least) : `${format(least)} to ${format(most)}`;
  return { label, testRows: rows, covered, coverage: covered / rows, ci: clopperPearson(covered, rows) };
}
