import { outputColumns } from '#shared/analysis/roles';
import type { RowDetail } from '#shared/results/rows';
import { AUTO_DETECTOR } from '#shared/wording/race';
import { FLAG_NOTES } from '#shared/wording/row-notes';
import type { Answered } from '../../audit/answered';
import { aucTest } from '../../audit/comparisons';
import { balance, stratumAt } from '../../calibration/balancing';
import { useNumbers } from '../../data/columns';
import type { Features, Inputs } from '../../data/inputs';
import { plainChoice } from '../../selection/choose';
import { gather } from '../../stats/rows';
import { quantilesInPlace } from '../../stats/select';
import { sharedFloats } from '../../stats/shared-arrays';
import { flaggedRows, labelColumn, numberColumn, type ResultColumn, thresholdAt, unboundedNote } from '../row-results';
import type { Task } from '../task';
import { type Detector, detectorHoldsRows, fitDetector, scoreRows } from './detector';
import { flagFigureReader } from './figures';
import { discoveryRank, flagOutliers, type Flags, judgeFlags } from './flags';
import { outlierOutcome } from './outcome';
import { fitUsualValues, reasonWriter, type UsualValues } from './reasons';
import { scorePlot } from './score-plot';
import { flagFaults, flagWarnings } from './warnings';

/** A detector, and what the clean rows' features looked like, from which a flag's reason is written. */
export interface OutlierModel {
  detector: Detector;
  usual: UsualValues;
}

/** What a flagged row's reason is read from: the features, or a supplied score, which comes without any. */
function reasonFeatures({ features, score }: Inputs): Features {
  return score ? { columns: [score], levelCounts: [0] } : features;
}

/** More odd rows than this are another population, not outliers among the old one. */
const MOST_OUTLIER_SHARE = 0.2;

/** Storey's estimate of the share of outliers: half of the clean rows score below the calibration rows' median. */
function outlierShareOf(scores: Float64Array, reference: Float64Array): number {
  const [median] = quantilesInPlace(reference.slice(), [0.5]);
  const expected = reference.filter((score) => score <= median).length / reference.length;
  const found = scores.filter((score) => score <= median).length / scores.length;
  return Math.min(MOST_OUTLIER_SHARE, Math.max(0, 1 - found / expected));
}

function flagColumns({
  answers,
  model,
  calibration,
  analysis,
  batch,
  inputs,
}: Answered<Flags, OutlierModel>): ResultColumn[] {
  const { scores, pValues, flagged } = answers;
  const described =
    'score' in analysis.model ? [{ name: analysis.model.score ?? '', type: 'number' as const }] : calibration.features;
  const reasonOf = reasonWriter(model!.usual, reasonFeatures(inputs), described);
  const blank = sharedFloats(scores.length).fill(NaN);
  return [
    { name: 'cp_prediction', type: 'number', values: blank, isBlank: true },
    { name: 'cp_u', type: 'number', values: blank, isBlank: true },
    { name: 'cp_score', type: 'number', values: scores },
    { name: 'cp_p_value', type: 'number', values: pValues },
    numberColumn('cp_flagged', scores.length, (place) => flagged[place]),
    labelColumn('cp_reason', scores.length, (place) => (flagged[place] ? reasonOf(batch.rows[place]) : '')),
  ];
}

/** Under false discovery control the threshold is the batch's own, and a batch with no flags has none. */
function flagThresholds(answered: Answered<Flags>, place: number): RowDetail['thresholds'] {
  const { analysis, answers, balancing, batch } = answered;
  if (analysis.method.control !== 'fdr') return [thresholdAt(answered, place)];
  const sorted = gather(balancing.sample.scores, stratumAt(balancing, batch.cells[place]).members).sort();
  const rank = discoveryRank(answers, sorted.length);
  return rank ? [{ threshold: sorted[rank - 1], rank, calibrationRows: sorted.length }] : [];
}

/** Flags for the rows that look unlike the clean ones. */
export const outliers: Task<OutlierModel, { scores: Float64Array }, Flags> = {
  outcome: outlierOutcome,
  readSupplied: (table, _, { score = '' }) => ({ score: useNumbers(table, score, 'model.score').values }),
  // The automatic detector is a fixed rule, so there is nothing to choose between.
  choose: async (settings) => ({
    choice: { ...plainChoice(settings), model: settings.model },
    race: settings.model.kind === 'auto' ? AUTO_DETECTOR : undefined,
  }),
  fit: async (recipe, training, rows, runtime) => ({
    detector: await fitDetector(recipe, training, rows, runtime),
    usual: fitUsualValues(reasonFeatures(training), rows),
  }),
  predict: ({ detector }, inputs, rows) => ({ scores: scoreRows(detector, inputs, rows) }),
  answerOptions: ['control'],
  holdsRows: detectorHoldsRows,

  score: ({ scores }) => scores,
  thresholds: balance,
  answer: ({ scores }, ...rest) => flagOutliers(scores, ...rest),
  judge: judgeFlags,

  figures: flagFigureReader,
  findings: () => ({ adaptivity: { bySize: [], byPrediction: [] } }),
  pairedTests(pair) {
    const [{ analysis, batch }] = pair;
    const scores = pair.map(({ answers }) => answers.scores);
    return analysis.target ? [aucTest(scores, batch.y)] : [];
  },
  rowColumns: flagColumns,
  rowNotes: (answered) => [unboundedNote(answered, FLAG_NOTES.unbounded)],
  rowDetail: (answered, place) => ({
    prediction: answered.answers.scores[place],
    thresholds: flagThresholds(answered, place),
  }),
  newRowFigures: ({ answers, batch }) => flaggedRows(batch, answers.flagged),
  drawn: ({ answers }) => ({ output: answers.scores }),
  plots: (answered, fresh) => ({ scores: scorePlot(answered, fresh) }),
  faults: flagFaults,
  warnings: flagWarnings,

  hasLabels: true,
  oddShare: outlierShareOf,
  // A detector is meant to flag extreme values of what it reads.
  unsearchedColumns: ({ calibration: { features }, analysis }) => [
    ...features.filter(({ levels }) => !levels).map(({ name }) => name),
    ...outputColumns(analysis),
  ],
};
