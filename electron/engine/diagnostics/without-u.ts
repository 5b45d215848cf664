import type { Drift, Slice } from '#shared/results/diagnostics';
import type { Summary } from '#shared/results/summary';
import { sizesOf } from '../audit/judgement';
import { equalEdges, sliceOf, tallyBins } from '../audit/slices';
import { balance } from '../calibration/balancing';
import { toTargetScale } from '../data/transform';
import { predictBeliefs } from '../tasks/classification/classifier';
import { predictBand } from '../tasks/regression/regressor';
import { quantilesInPlace } from '../stats/select';
import { meanAt } from '../stats/summaries';
import type { Runtime } from '../runtime';
import { gather, gatherInts, placesByKey, type Rows } from '../stats/rows';
import { answersOf, scoresOf } from '../pipeline/conformalise';
import type { Evaluation } from '../methods/evaluate';
import { type ScorableOutputs, withoutU } from '../methods/predict';
import { driftOf, outputSignal } from './drift';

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

/** With fewer rows on either side, only a gross change could be found. */
const LEAST_DRIFT_ROWS = 30;
/** More odd rows than this are another population, not outliers among the old one. */
const MOST_OUTLIER_SHARE = 0.2;

/** Storey's estimate of the share of outliers: half of the clean rows score below the calibration rows' median. */
function outlierShareOf(scores: Float64Array, places: Rows, reference: Float64Array): number {
  const [median] = quantilesInPlace(reference.slice(), [0.5]);
  const expected = reference.filter((score) => score <= median).length / reference.length;
  const found = places.filter((place) => scores[place] <= median).length / places.length;
  return Math.min(MOST_OUTLIER_SHARE, Math.max(0, 1 - found / expected));
}

/** The output that drift is judged on. Under CV+ the reference is single fold models' outputs, so this is too. */
function comparableOutput({ outputs, evidence: { answers, analysis } }: Evaluation): Float64Array | undefined {
  if (answers.task === 'outliers') return undefined;
  if (outputs.kind !== 'question' || outputs.committee.kind === 'lines') return outputSignal(answers);
  const { committee, inputs, rows } = outputs;
  const signal = new Float64Array(rows.length);
  placesByKey(
    rows.map((_, place) => place % committee.size),
    committee.size,
  ).forEach((places, member) => {
    if (places.length === 0) return;
    const own = gatherInts(rows, places);
    const said =
      committee.kind === 'classifiers'
        ? { ...predictBeliefs(committee.members[member], inputs, own), classCount: committee.classCount }
        : predictBand(committee.members[member], inputs, own);
    outputSignal(said).forEach((value, i) => (signal[places[i]] = value));
  });
  return toTargetScale(signal, analysis.transform);
}

/** The batch against the calibration rows. Outliers are expected to differ: known ones are left out, and others allowed for. */
export function driftOfBatch(evaluation: Evaluation): Drift[] {
  const { calibration, batch, outputs, evidence } = evaluation;
  const { answers, analysis } = evidence;
  const isOutliers = answers.task === 'outliers';
  const all: Rows = isOutliers ? batch.counted.filter((place) => batch.y[place] !== 1) : batch.counted;
  if (!calibration.watch || all.length === 0) return [];
  const scorable = outputs.kind !== 'question' && (isOutliers || batch.audited.length > 0);
  const signals = {
    output: comparableOutput(evaluation),
    scores: scorable ? scoresOf(outputs, batch.y, analysis) : undefined,
  };
  const places = { all, scored: isOutliers ? all : batch.audited };
  const reference = calibration.sample.scores;
  const unlabelled = isOutliers && batch.audited.length < batch.counted.length;
  const outlierShare = unlabelled ? outlierShareOf(answers.scores, all, reference) : 0;
  const tests = driftOf(calibration.watch, batch.table, batch.rows, places, signals, outlierShare);
  const isBlind = Math.min(all.length, reference.length) < LEAST_DRIFT_ROWS && !tests.some(({ drifted }) => drifted);
  return [isBlind ? { rows: batch.source, tests: [], tooFewRows: true } : { rows: batch.source, tests }];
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
