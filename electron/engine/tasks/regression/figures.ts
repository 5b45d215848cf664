import type { Analysis } from '#shared/analysis/schema';
import type { DecisionFigures, IntervalFigures } from '#shared/results/figures';
import type { Answered } from '../../audit/answered';
import type { FigureReader } from '../../audit/audit';
import { slotThresholds } from '../../calibration/balancing';
import type { Runtime } from '../../runtime';
import { unitScale } from '../../stats/moments';
import { pooledQuantiles } from '../../stats/pooled-quantiles';
import { allRows, countByKey, type Rows } from '../../stats/rows';
import { ratio, SPREAD } from '../../stats/summaries';
import { accuracyByCell, accuracyFigures, AccuracyTally } from './accuracy';
import { bandScore, type Intervals, intervalThresholds, widthsOf } from './intervals';

/** What some rows add up to. Tallies are made cell by cell in one pass, and a group's is the sum of its cells'. */
class IntervalTally {
  rows = 0;
  width = 0;
  missedAbove = 0;
  missedBelow = 0;
  missedBy = 0;
  error = 0;
  noModelError = 0;
  predicted = 0;
  observed = 0;
  /** Against the decision threshold: intervals wholly on a side, and rows and misses whose outcome is at or above it. */
  endsBelow = 0;
  endsAbove = 0;
  rowsAbove = 0;
  missesAbove = 0;
}

interface CellTallies {
  tallies: IntervalTally[];
  /** Each cell's widths. */
  widths: Float64Array[];
}

interface TallyInput {
  intervals: Intervals;
  y: Float64Array;
  cells: Int32Array;
  cellCount: number;
  unbounded: Uint8Array;
  /** The one value predicted for everyone when there is no model. */
  noModelPrediction: number;
  decisionThreshold?: number;
}

function addRows({ tallies, widths }: CellTallies, input: TallyInput, places: Rows): void {
  const { y, cells, unbounded, noModelPrediction, decisionThreshold = NaN } = input;
  const { prediction, lower, upper } = input.intervals;
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    const outcome = y[place];
    if (unbounded[place]) continue;
    const tally = tallies[cells[place]];
    const width = Math.max(0, upper[place] - lower[place]);
    const missedBy = Math.max(0, outcome - upper[place], lower[place] - outcome);
    widths[cells[place]][tally.rows++] = width;
    tally.width += width;
    tally.missedBy += missedBy;
    if (outcome > upper[place]) tally.missedAbove++;
    else if (outcome < lower[place]) tally.missedBelow++;
    tally.error += Math.abs(outcome - prediction[place]);
    tally.noModelError += Math.abs(outcome - noModelPrediction);
    tally.predicted += prediction[place];
    tally.observed += outcome;
    if (upper[place] < decisionThreshold) tally.endsBelow++;
    else if (lower[place] >= decisionThreshold) tally.endsAbove++;
    if (outcome >= decisionThreshold) {
      tally.rowsAbove++;
      if (missedBy > 0) tally.missesAbove++;
    }
  }
}

/** `places` have an outcome. */
function tallyIntervals(input: TallyInput, places: Rows): CellTallies {
  const counts = countByKey(input.cells, places, input.cellCount);
  const byCell = {
    tallies: Array.from(counts, () => new IntervalTally()),
    widths: Array.from(counts, (count) => new Float64Array(count)),
  };
  addRows(byCell, input, places);
  return byCell;
}

function decisionFigures({
  rows,
  endsBelow,
  endsAbove,
  rowsAbove,
  missesAbove,
  ...tally
}: IntervalTally): DecisionFigures {
  const rowsBelow = rows - rowsAbove;
  const missesBelow = tally.missedAbove + tally.missedBelow - missesAbove;
  return {
    below: ratio(endsBelow, rows),
    across: ratio(rows - endsBelow - endsAbove, rows),
    above: ratio(endsAbove, rows),
    coverageBelow: ratio(rowsBelow - missesBelow, rowsBelow),
    coverageAbove: ratio(rowsAbove - missesAbove, rowsAbove),
    rowsBelow,
    rowsAbove,
  };
}

/** The figures of some cells taken together. */
function intervalFigures(
  byCell: CellTallies,
  cells: number[],
  noModelWidths: Float64Array | undefined,
  { alpha, decisionThreshold }: Analysis,
): Partial<IntervalFigures> {
  const total = new IntervalTally();
  const keys = Object.keys(total) as (keyof IntervalTally)[];
  for (const cell of cells) for (const key of keys) total[key] += byCell.tallies[cell][key];
  const { rows } = total;
  const filled = cells.filter((cell) => byCell.tallies[cell].rows > 0);
  const noModelWidth = filled.reduce(
    (sum, cell) => sum + byCell.tallies[cell].rows * (noModelWidths?.[cell] ?? NaN),
    0,
  );
  const widthPercentiles =
    rows > 0
      ? pooledQuantiles(
          filled.map((cell) => byCell.widths[cell].subarray(0, byCell.tallies[cell].rows)),
          SPREAD,
        )
      : null;
  return {
    meanWidth: ratio(total.width, rows),
    medianWidth: widthPercentiles?.[SPREAD.indexOf(0.5)] ?? null,
    widthPercentiles,
    missedAbove: total.missedAbove,
    missedBelow: total.missedBelow,
    winkler: ratio(total.width + (2 / alpha) * total.missedBy, rows),
    mae: ratio(total.error, rows),
    noModelWidth: Number.isFinite(noModelWidth) ? ratio(noModelWidth, rows) : null,
    noModelMae: ratio(total.noModelError, rows),
    meanPredicted: ratio(total.predicted, rows),
    meanObserved: ratio(total.observed, rows),
    ...(decisionThreshold !== undefined && { decisions: decisionFigures(total) }),
  };
}

/** What the one guess for everyone predicts, and the width that it needs in each cell. */
function baselineWidths(
  { calibration: { baseline }, batch, analysis }: Answered,
  runtime: Runtime,
): [number, Float64Array?] {
  if (!baseline) return [NaN];
  const balancing = intervalThresholds(
    { sample: baseline.sample, groups: batch.grouping, classCount: 1 },
    analysis,
    runtime,
  );
  const cells = allRows(batch.grouping.cells.length);
  const centre = new Float64Array(cells.length).fill(baseline.guess[0]);
  const band = { prediction: centre, low: centre, high: centre, u: new Float64Array(cells.length).fill(1) };
  const intervals = bandScore.intervals(band, cells, slotThresholds(balancing), analysis);
  return [intervals.prediction[0], widthsOf(intervals)];
}

/** Groups are made of whole cells, so all of them share one pass over the rows. */
export function intervalFigureReader(answered: Answered<Intervals>, runtime: Runtime): FigureReader {
  const { answers: intervals, analysis, batch } = answered;
  const [noModelPrediction, noModelWidths] = baselineWidths(answered, runtime);
  const { y, cells, grouping } = batch;
  const { decisionThreshold } = analysis;
  const scale = unitScale(batch.audited, y, intervals.prediction);
  const { unbounded } = answered.judgement;
  const input = {
    intervals,
    y,
    cells,
    unbounded,
    cellCount: grouping.cells.length,
    noModelPrediction,
    decisionThreshold,
  };
  // The tallies hold every row's width, and the reader outlives the audit.
  let whole: WeakRef<CellTallies> | undefined;
  function talliesOfAll(): CellTallies {
    const tallies = whole?.deref() ?? tallyIntervals(input, batch.audited);
    whole = new WeakRef(tallies);
    return tallies;
  }
  return (subset) => {
    const tallies = subset.isPartial ? tallyIntervals(input, subset.places) : talliesOfAll();
    // Unlike the other figures, accuracy counts unbounded rows too: a prediction needs no threshold.
    const byCell = accuracyByCell(subset.isPartial ? subset.places : batch.audited, intervals.prediction, batch, scale);
    const accuracy = new AccuracyTally();
    for (const cell of subset.cells) accuracy.merge(byCell[cell]);
    return {
      ...intervalFigures(tallies, subset.cells, noModelWidths, analysis),
      ...accuracyFigures(accuracy, scale, y, subset.places),
    };
  };
}
