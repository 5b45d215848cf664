import type { Slice } from '#shared/results/diagnostics';
import type { BandPlot } from '#shared/results/plots';
import { inTurn, leftOut, ranked, shortlist } from '#shared/shortlist';
import { asCategories, dateLabel, useColumn } from '../data/columns';
import { MISSING_LEVEL } from '#shared/wording/cohort';
import { thinned } from '../stats/random';
import { gather, gatherInts, type Rows, rowsWhere } from '../stats/rows';
import type { Answered } from './answered';
import { equalEdges, sliceOf, tallyBins } from './slices';

export const MOST_POINTS = 2000;
const MOST_BINS = 20;
const ROWS_PER_BIN = 50;
const MOST_LEVELS = 40;
const LARGEST_LEVELS = 5;
export function binCount(rows: number): number {
  return Math.max(1, Math.min(MOST_BINS, Math.floor(rows / ROWS_PER_BIN)));
}

/** Where each place stands along a column, where its bins end, and how a position is written. */
interface Axis {
  axis: BandPlot['axis'];
  x: Float64Array;
  edges: Float64Array;
  format?: (x: number) => string;
  omitted?: BandPlot['omitted'];
}

function numberAxis(axis: 'number' | 'date', x: Float64Array, counted: Rows): Axis {
  const format = axis === 'date' ? (time: number): string => dateLabel(time).slice(0, 10) : undefined;
  return { axis, x, format, edges: equalEdges(x, counted, binCount(counted.length)) };
}

/**
 * The levels, in their own order. Of too many it keeps in turn the least covered, those with the most misses beyond
 * their share, and the largest: by coverage alone, levels of one or two rows would fill every place.
 */
function levelAxis(codes: Int32Array, levels: string[], counted: Rows, covered: Uint8Array): Axis {
  const codeAt = (place: number): number => (codes[place] < 0 ? levels.length : codes[place]);
  const [counts, misses] = [0, 1].map(() => new Int32Array(levels.length + 1));
  for (const place of counted) {
    counts[codeAt(place)]++;
    misses[codeAt(place)] += 1 - covered[place];
  }
  const present = Array.from(rowsWhere(counts.length, (code) => counts[code] > 0));
  const missRate = misses.reduce((sum, count) => sum + count, 0) / counted.length;
  const weakestFirst = ranked(present, (code) => misses[code] / counts[code]);
  const rankings = [
    weakestFirst,
    ranked(present, (code) => (misses[code] - missRate * counts[code]) / Math.sqrt(counts[code])),
    ranked(present, (code) => counts[code]).slice(0, LARGEST_LEVELS),
  ];
  const shown = shortlist(present, MOST_LEVELS, inTurn(...rankings.map((ranking) => ranking.slice(0, MOST_LEVELS))));
  const next = leftOut(shown, weakestFirst).at(0);
  const positions = new Float64Array(counts.length).fill(NaN);
  shown.forEach((code, position) => (positions[code] = position));
  return {
    axis: 'category',
    x: new Float64Array(codes.length).map((_, place) => positions[codeAt(place)]),
    edges: Float64Array.from(shown.keys()),
    format: (position) => levels[shown[position]] ?? MISSING_LEVEL,
    omitted:
      next === undefined
        ? undefined
        : {
            levels: present.length - shown.length,
            weakest: { testRows: counts[next], coverage: (counts[next] - misses[next]) / counts[next] },
          },
  };
}

function axisOf({ batch, judgement, counted }: Answered, name: string | null, output: Float64Array): Axis {
  if (name === null) return numberAxis('number', output, counted);
  const column = useColumn(batch.table, name, 'column');
  if (column.type === 'number' || column.type === 'date')
    return numberAxis(column.type, gather(column.values, batch.rows), counted);
  const { codes, levels } = asCategories(column);
  return levelAxis(gatherInts(codes, batch.rows), levels, counted, judgement.covered);
}

/** The rows that have no place on the axis, which may well be the least covered. */
function missingSlice(x: Float64Array, counted: Rows, covered: Uint8Array): Slice {
  const places = counted.filter((place) => Number.isNaN(x[place]));
  const hits = places.reduce((sum, place) => sum + covered[place], 0);
  return sliceOf({ rows: places.length, covered: hits, least: NaN, most: NaN, sums: [] }, () => MISSING_LEVEL);
}

/** What is drawn of a batch's answers: one number that sums up each, and their ends if they are intervals. */
export interface Drawn {
  output: Float64Array;
  ends?: { lower: Float64Array; upper: Float64Array };
}

/** Coverage, and the intervals if there are any, along a column or along the model's output. */
export function plotAlong(answered: Answered, { output, ends }: Drawn, column: string | null): BandPlot {
  const { batch, judgement, counted } = answered;
  const { y } = batch;
  const { axis, x, edges, format, omitted } = axisOf(answered, column, output);
  const band = ends ? [ends.lower, ends.upper, output, y] : [];
  const bins = tallyBins(x, counted, edges, judgement.covered, [x, ...band]).map((bin) => {
    const [middle, lower, upper, prediction, observed] = bin.sums.map((sum) => sum / bin.rows);
    return { ...sliceOf(bin, format), x: middle, ...(band.length > 0 && { lower, upper, prediction, observed }) };
  });
  const rows = bins.reduce((sum, bin) => sum + bin.testRows, 0);
  const missing =
    axis === 'category' || rows === counted.length ? undefined : missingSlice(x, counted, judgement.covered);
  const plot = { column, axis, bins, missing, omitted, rows };
  if (!ends) return { ...plot, points: [] };
  const shown = thinned(counted, MOST_POINTS).filter((place) => !Number.isNaN(x[place]));
  const points = Array.from(shown, (place) => ({
    row: batch.rows[place] + 1,
    x: x[place],
    y: y[place],
    lower: ends.lower[place],
    upper: ends.upper[place],
    covered: judgement.covered[place] === 1,
  }));
  return { ...plot, points };
}
