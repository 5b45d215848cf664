import { type AccuracyFigures, type Audit, type Figures, TELLING_BIAS } from '#shared/results/figures';
import type { AgreementPlot } from '#shared/results/plots';
import { groupName } from '#shared/wording/cohort';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Answered } from '../../audit/answered';
import type { Batch } from '../../audit/batch';
import { lossTest, type PairedTest } from '../../audit/comparisons';
import { equalEdges } from '../../audit/slices';
import { everyoneAndLevels } from '../../data/grouping';
import { binByEdges } from '../../stats/simd/bin-by-edges';
import { Moments } from '../../stats/moments';
import { remembered } from '../../stats/remembered';
import type { Rows } from '../../stats/rows';
import { tFor } from '../../stats/student';
import type { Intervals } from './intervals';

/** How some rows' predictions stand to their outcomes. */
export class AccuracyTally {
  predicted = new Moments();
  observed = new Moments();
  errors = new Moments();
  /** Of the distances that `predicted` and `observed` sum. */
  products = 0;
  absoluteError = 0;

  add(prediction: number, outcome: number): void {
    this.products += this.predicted.add(prediction) * this.observed.add(outcome);
    this.errors.add(prediction - outcome);
    this.absoluteError += Math.abs(prediction - outcome);
  }

  merge({ predicted, observed, errors, products, absoluteError }: AccuracyTally): void {
    const [across, up] = [this.predicted.merge(predicted), this.observed.merge(observed)];
    this.products += products + across * observed.sum + up * predicted.sum + errors.rows * across * up;
    this.errors.merge(errors);
    this.absoluteError += absoluteError;
  }
}

/** The mean absolute error of giving every place `mean`, which is their own. */
const ownMeanError = remembered((places: Rows, y: Float64Array, mean: number): number => {
  let sum = 0;
  for (let i = 0; i < places.length; i++) sum += Math.abs(y[places[i]] - mean);
  return sum / places.length;
});

/** For each cell, the tally of its `places`, with every value multiplied by `scale`. */
export const accuracyByCell = remembered((places: Rows, prediction: Float64Array, batch: Batch, scale: number) => {
  const { cells, y } = batch;
  const tallies = batch.grouping.cells.map(() => new AccuracyTally());
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    tallies[cells[place]].add(prediction[place] * scale, y[place] * scale);
  }
  return tallies;
});

const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** `tally` is of `places`, with every value multiplied by `scale`. */
export function accuracyFigures(tally: AccuracyTally, scale: number, y: Float64Array, places: Rows): AccuracyFigures {
  const { predicted, observed, errors } = tally;
  const { rows } = errors;
  const bias = errors.mean / scale;
  const squaredError = errors.spread + rows * errors.mean ** 2;
  const half = rows > 1 ? (tFor(0.025, rows - 1) * Math.sqrt(errors.variance / rows)) / scale : NaN;
  return {
    bias: finite(bias),
    biasCi: Number.isFinite(half) ? [bias - half, bias + half] : null,
    rmse: finite(Math.sqrt(squaredError / rows) / scale),
    rSquared: finite(1 - squaredError / observed.spread),
    slope: finite((tally.products - (predicted.sum * observed.sum) / rows) / predicted.spread),
    absoluteError: finite(tally.absoluteError / rows / scale),
    ownMeanAbsoluteError: finite(ownMeanError(places, y, observed.mean / scale)),
  };
}

/** The audit with `biased` on each line whose bias is surely a telling one, at the level that Bonferroni gives it. */
export function withBiasMarked({ overall, groups }: Audit): Audit {
  const tail = 0.025 / [overall, ...groups].filter(({ biasCi }) => biasCi).length;
  function marked<Line extends Figures>(line: Line): Line {
    const { bias, biasCi, rmse, testRows, unbounded } = line;
    if (!bias || !biasCi || !rmse || Math.abs(bias) <= TELLING_BIAS * rmse) return line;
    const freedom = testRows + unbounded - 1;
    const half = ((biasCi[1] - bias) * tFor(tail, freedom)) / tFor(0.025, freedom);
    return Math.abs(bias) - half > TELLING_BIAS * rmse ? { ...line, biased: true } : line;
  }
  return { overall: marked(overall), groups: groups.map(marked) };
}

export function biasWarnings({ analysis }: Answered, audit: Audit): CodedWarning[] {
  const { overall, groups } = withBiasMarked(audit);
  const all = [{ ...overall, ...groupName([]) }, ...groups].filter((line) => line.biased);
  // Combinations mostly repeat their levels, so they are named only when no level is.
  const broad = all.filter(({ pairs }) => pairs.length < 2);
  const biased = (broad.length > 0 ? broad : all).map(({ label, bias }) => ({ label, bias: bias! }));
  return biased.length > 0 ? [{ code: 'biased', facts: { biased, isLogged: analysis.transform !== 'none' } }] : [];
}

export function errorTests(pair: Answered<Intervals>[]): PairedTest[] {
  const errors = pair.map(({ answers, batch }) => batch.y.map((y, place) => Math.abs(answers.prediction[place] - y)));
  const squares = errors.map((each) => each.map((error) => error * error));
  return [lossTest('absoluteError', errors), lossTest('squaredError', squares)];
}

const MOST_BINS = 10;
const ROWS_PER_BIN = 25;

/** The mean outcome against the mean prediction, in the same bins of the prediction for everyone and each level. */
export const agreementPlot = remembered((prediction: Float64Array, batch: Batch): AgreementPlot => {
  const { audited, cells, y, grouping } = batch;
  const count = Math.max(1, Math.min(MOST_BINS, Math.floor(audited.length / ROWS_PER_BIN)));
  const binOf = binByEdges(equalEdges(prediction, audited, count), prediction, audited, new Uint8Array(audited.length));
  const [rows, predicted, observed] = [0, 1, 2].map(() => new Float64Array(grouping.cells.length * (count + 1)));
  for (let i = 0; i < audited.length; i++) {
    const place = audited[i];
    const slot = cells[place] * (count + 1) + binOf[i];
    rows[slot]++;
    predicted[slot] += prediction[place];
    observed[slot] += y[place];
  }
  return everyoneAndLevels(grouping).map(({ name, cells: own }) => ({
    ...name,
    bins: Array.from({ length: count }, (_, bin) => {
      // Bins are numbered from 1.
      const total = (sums: Float64Array): number =>
        own.reduce((sum, cell) => sum + sums[cell * (count + 1) + bin + 1], 0);
      return {
        bin,
        rows: total(rows),
        predicted: total(predicted) / total(rows),
        observed: total(observed) / total(rows),
      };
    }).filter((bin) => bin.rows > 0),
  }));
});
