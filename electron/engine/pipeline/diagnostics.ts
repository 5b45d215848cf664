import type { Drift, Slice } from '#shared/results/diagnostics';
import type { Summary } from '#shared/results/summary';
import { sizesOf } from '../audit/judgement';
import { equalEdges, sliceOf, tallyBins } from '../audit/slices';
import { balance } from '../conformal/balancing';
import { meanAt } from '../maths/summaries';
import type { Runtime } from '../runtime';
import { gather, type Rows } from '../table/rows';
import { answersOf, scoresOf } from './conformalise';
import type { Evaluation } from './evaluation';
import { withoutU, type ScorableOutputs } from './outputs';
import { driftOf, outputSignal } from './watch';

const SET_SIZES = Float64Array.of(0, 1, 2, 3, 4, 5, 10, 20);

export function adaptivityOf({ evidence: { answers, judgement }, counted }: Evaluation): Summary['adaptivity'] {
  if (answers.task === 'outliers') return { bySize: [], byPrediction: [] };
  const slices = (
    values: Float64Array,
    edges = equalEdges(values, counted, 5),
    format?: (value: number) => string,
  ): Slice[] => tallyBins(values, counted, edges, judgement.covered).map((bin) => sliceOf(bin, format));
  const sizes = sizesOf(answers);
  return {
    bySize: answers.task === 'regression' ? slices(sizes) : slices(sizes, SET_SIZES, String),
    byPrediction: slices(outputSignal(answers)),
  };
}

/** The batch against the calibration rows. Known outliers are expected to differ, so they are left out. */
export function driftOfBatch(evaluation: Evaluation): Drift[] {
  const { calibration, batch, outputs, evidence } = evaluation;
  const { answers, analysis } = evidence;
  const isOutliers = answers.task === 'outliers';
  const all: Rows = isOutliers ? batch.counted.filter((place) => batch.y[place] !== 1) : batch.counted;
  if (!calibration.watch || all.length === 0) return [];
  const scorable = outputs.kind !== 'question' && (isOutliers || batch.audited.length > 0);
  const signals = {
    output: isOutliers ? undefined : outputSignal(answers),
    scores: scorable ? scoresOf(outputs, batch.y, analysis) : undefined,
  };
  const places = { all, scored: isOutliers ? all : batch.audited };
  return [{ rows: batch.source, tests: driftOf(calibration.watch, batch.table, batch.rows, places, signals) }];
}

/** The mean width or set size of the same model, balance and rows when u is 1. */
export async function sizeWithoutU(
  { calibration, batch, outputs, counted }: Evaluation,
  scored: { outputs: ScorableOutputs; rows: Rows; y: Float64Array },
  runtime: Runtime,
): Promise<number | null> {
  const { analysis, classes = [] } = calibration;
  runtime.progress('Comparing with no u', 0);
  const ones = new Float64Array(Math.max(scored.rows.length, batch.rows.length)).fill(1);
  const sample = {
    ...calibration.sample,
    scores: scoresOf(withoutU(scored.outputs, ones), gather(scored.y, scored.rows), analysis),
  };
  const balancing = balance(sample, batch.grouping, classes.length, analysis, runtime);
  runtime.progress('Answering with no u', 0);
  const [answers] = await answersOf(withoutU(outputs, ones), batch.cells, sample, [balancing], analysis, runtime);
  const size = meanAt(sizesOf(answers), counted);
  return Number.isFinite(size) ? size : null;
}
