import type { Slice } from '#shared/results/diagnostics';
import type { BandPlot, DifficultyPlot, Plots, ScorePlot } from '#shared/results/plots';
import { inTurn, leftOut, ranked, shortlist } from '#shared/shortlist';
import { equalEdges, sliceOf, tallyBins } from './slices';
import { balancedColumns, type Stratum, stratumAt } from '../calibration/balancing';
import { discoveryRank } from '../tasks/outliers/flags';
import { SCALES } from '../data/transform';
import { thinned } from '../stats/random';
import { quantilesInPlace } from '../stats/select';
import { rankCorrelation } from '../stats/summaries';
import { asCategories, dateLabel, useColumn } from '../data/columns';
import { cellPairs, groupLabel, MISSING_LEVEL } from '../data/grouping';
import { allRows, gather, gatherInts, rowsWhere, type Rows } from '../stats/rows';
import type { Evaluation } from '../methods/evaluate';
import { outputSignal } from '../diagnostics/drift';

const MOST_POINTS = 2000;
const MOST_BINS = 20;
const ROWS_PER_BIN = 50;
const MOST_LEVELS = 40;
const LARGEST_LEVELS = 5;
/** Enough rows to pin a binned curve down. */
const MOST_ROWS = 10_000;

function binCount(rows: number): number {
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

function axisOf({ batch, evidence: { answers, judgement }, counted }: Evaluation, name: string | null): Axis {
  if (name === null)
    return numberAxis('number', answers.task === 'outliers' ? answers.scores : outputSignal(answers), counted);
  const column = useColumn(batch.table, name, 'column');
  if (column.type === 'number' || column.type === 'date')
    return numberAxis(column.type, gather(column.values, batch.rows), counted);
  const { codes, levels } = asCategories(column);
  return levelAxis(gatherInts(codes, batch.rows), levels, counted, judgement.covered);
}

/** The rows that have no place on the axis, which may well be the least covered. */
function missingSlice(x: Float64Array, counted: Rows, covered: Uint8Array): Slice | undefined {
  const places = counted.filter((place) => Number.isNaN(x[place]));
  if (places.length === 0) return undefined;
  const hits = places.reduce((sum, place) => sum + covered[place], 0);
  return sliceOf({ rows: places.length, covered: hits, least: NaN, most: NaN, sums: [] }, () => MISSING_LEVEL);
}

/** Coverage, and for regression the band, along a column or along the model's output. */
export function bandPlot(evaluation: Evaluation, column: string | null): BandPlot {
  const { batch, evidence, counted } = evaluation;
  const { answers, judgement, y } = evidence;
  const { axis, x, edges, format, omitted } = axisOf(evaluation, column);
  const band = answers.task === 'regression' ? [answers.lower, answers.upper, answers.prediction, y] : [];
  const bins = tallyBins(x, counted, edges, judgement.covered, [x, ...band]).map((bin) => {
    const [middle, lower, upper, prediction, observed] = bin.sums.map((sum) => sum / bin.rows);
    return { ...sliceOf(bin, format), x: middle, ...(band.length > 0 && { lower, upper, prediction, observed }) };
  });
  const missing = axis === 'category' ? undefined : missingSlice(x, counted, judgement.covered);
  const plot = { column, axis, bins, missing, omitted, rows: bins.reduce((sum, bin) => sum + bin.testRows, 0) };
  if (answers.task !== 'regression') return { ...plot, points: [] };
  const shown = thinned(counted, MOST_POINTS).filter((place) => !Number.isNaN(x[place]));
  const points = Array.from(shown, (place) => ({
    row: batch.rows[place] + 1,
    x: x[place],
    y: y[place],
    lower: answers.lower[place],
    upper: answers.upper[place],
    covered: judgement.covered[place] === 1,
  }));
  return { ...plot, points };
}

function difficultyPlot({ evidence: { answers, y, analysis }, counted }: Evaluation): DifficultyPlot | undefined {
  if (answers.task !== 'regression' || analysis.u.kind === 'none') return undefined;
  const { forward, least } = SCALES[analysis.transform];
  const places = thinned(counted, MOST_ROWS).filter((place) => y[place] > least);
  const u = gather(answers.u, places);
  const residuals = Float64Array.from(places, (place) =>
    Math.abs(forward(y[place]) - forward(answers.prediction[place])),
  );
  const all = allRows(places.length);
  const bins = tallyBins(u, all, equalEdges(u, all, binCount(all.length)), new Uint8Array(all.length), [u, residuals]);
  return {
    bins: bins.map(({ rows, sums }) => ({ u: sums[0] / rows, meanResidual: sums[1] / rows, rows })),
    points: Array.from(thinned(all, MOST_POINTS), (i) => ({ u: u[i], residual: residuals[i] })),
    correlation: rankCorrelation(u, residuals),
    rows: places.length,
  };
}

function strataByLabel({ batch: { grouping }, balancing, evidence }: Evaluation): [label: string, Stratum][] {
  const columns = balancedColumns(evidence.analysis);
  const labelled = grouping.cells.map((_, cell): [string, Stratum] => [
    groupLabel(cellPairs(grouping, cell, columns)) || 'Everyone',
    stratumAt(balancing, cell),
  ]);
  return [...new Map(labelled)];
}

/** The scores beyond which Benjamini and Hochberg's rule flagged this batch. */
function discoveryThresholds(evaluation: Evaluation): ScorePlot['thresholds'] {
  const {
    calibration,
    batch,
    evidence: { answers },
  } = evaluation;
  if (answers.task !== 'outliers') return [];
  return strataByLabel(evaluation).flatMap(([label, { members }]) => {
    const rank = discoveryRank(answers, members.length);
    return rank
      ? { label, value: gather(calibration.sample.scores, members).sort()[rank - 1], batch: batch.source }
      : [];
  });
}

function thresholdsOf(evaluation: Evaluation, fresh?: Evaluation): ScorePlot['thresholds'] {
  if (evaluation.evidence.analysis.method.control === 'fdr')
    return (fresh ? [evaluation, fresh] : [evaluation]).flatMap(discoveryThresholds);
  return strataByLabel(evaluation).flatMap(([label, { threshold }]) =>
    threshold < Infinity ? { label, value: threshold } : [],
  );
}

const SCORE_BINS = 40;

function scoresAt({ evidence: { answers }, batch }: Evaluation, holds: (y: number) => boolean): Float64Array {
  return answers.task === 'outliers' ? answers.scores.filter((_, place) => holds(batch.y[place])) : new Float64Array(0);
}

function scorePlot(evaluation: Evaluation, fresh?: Evaluation): ScorePlot {
  const { scores } = evaluation.calibration.sample;
  const thresholds = thresholdsOf(evaluation, fresh);
  const [least, most] = quantilesInPlace(scores.slice(), [0.001, 0.99]);
  const top = Math.max(most, ...thresholds.map(({ value }) => value));
  // Room above the thresholds, where the outliers are.
  const step = (1.4 * (top - least)) / SCORE_BINS || 1;
  const count = (values: Float64Array): number[] => {
    const counts = new Array<number>(SCORE_BINS).fill(0);
    for (const value of values) counts[Math.max(0, Math.min(SCORE_BINS - 1, Math.floor((value - least) / step)))]++;
    return counts;
  };
  const series: [ScorePlot['series'][number]['name'], Float64Array][] = [
    ['calibration', scores],
    ['clean', scoresAt(evaluation, (y) => y === 0)],
    ['known-outliers', scoresAt(evaluation, (y) => y === 1)],
    ['new', fresh ? scoresAt(fresh, () => true) : scoresAt(evaluation, Number.isNaN)],
  ];
  return {
    edges: Array.from({ length: SCORE_BINS + 1 }, (_, edge) => least + edge * step),
    series: series.filter(([, values]) => values.length > 0).map(([name, values]) => ({ name, counts: count(values) })),
    thresholds,
  };
}

/** `fresh` is the run's `newData`, if it has any. */
export function plotsOf(evaluation: Evaluation, fresh?: Evaluation): Plots {
  if (evaluation.evidence.answers.task === 'outliers') return { scores: scorePlot(evaluation, fresh) };
  if (evaluation.counted.length === 0) return {};
  return { band: bandPlot(evaluation, null), difficulty: difficultyPlot(evaluation) };
}
