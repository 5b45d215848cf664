import { INTERVAL_NOTES } from '#shared/wording/row-notes';
import { type Drawn, plotAlong } from '../../audit/along';
import type { Answered } from '../../audit/answered';
import { slicesBy } from '../../audit/slices';
import { slotThresholds } from '../../calibration/balancing';
import { onFittedScale } from '../../data/checked-numbers';
import { useNumbers } from '../../data/columns';
import { SCALES, toFittedScale, toTargetScale } from '../../data/transform';
import { chooseAutomatically } from '../../selection/choose';
import { quantilesInPlace } from '../../stats/select';
import { meanAt } from '../../stats/summaries';
import { coveredColumn, type ResultColumn, thresholdAt, unboundedNote } from '../row-results';
import type { Task } from '../task';
import { agreementPlot, biasWarnings, errorTests, withBiasMarked } from './accuracy';
import { intervalContest } from './candidates';
import { difficultyPlot } from './difficulty-plot';
import { intervalFigureReader } from './figures';
import {
  type Band,
  bandScore,
  givenIntervals,
  type Intervals,
  intervalThresholds,
  judgeIntervals,
  widthsOf,
} from './intervals';
import { fitRegressor, predictBand, type Regressor } from './regressor';
import { boundsFaults, outcomeWarnings, vagueWarnings } from './warnings';

const drawn = ({ answers: intervals }: Answered<Intervals>): Drawn => ({
  output: intervals.prediction,
  ends: intervals,
});

/** Intervals for a number. */
export const regression: Task<Regressor, Band, Intervals> = {
  outcome: { read: (table, { target = '' }) => useNumbers(table, target, 'target').values },
  readSupplied(table, rows, model, transform) {
    const read = (key: 'prediction' | 'lower' | 'upper'): Float64Array | undefined =>
      model[key] === undefined ? undefined : onFittedScale(table, rows, model[key], `model.${key}`, transform);
    return { prediction: read('prediction'), lower: read('lower'), upper: read('upper') };
  },
  choose: (settings, ...rest) => chooseAutomatically(intervalContest(settings), settings, ...rest),
  fit: fitRegressor,
  predict: predictBand,
  answerOptions: [],

  score: (band, y, { transform }) => bandScore.scores(band, y, transform),
  thresholds: intervalThresholds,
  answer: (band, cells, balancing, analysis) =>
    analysis.method.kind === 'as-given'
      ? givenIntervals(band)
      : bandScore.intervals(band, cells, slotThresholds(balancing), analysis),
  judge: judgeIntervals,

  figures: intervalFigureReader,
  findings: (answered, audit) => ({
    ...withBiasMarked(audit),
    adaptivity: {
      bySize: slicesBy(answered, widthsOf(answered.answers)),
      byPrediction: slicesBy(answered, answered.answers.prediction),
    },
  }),
  pairedTests: errorTests,
  rowColumns: (answered) => [
    ...(['prediction', 'u', 'lower', 'upper'] as const).map((key): ResultColumn => ({
      name: `cp_${key}`,
      type: 'number',
      values: answered.answers[key],
    })),
    coveredColumn(answered),
  ],
  rowNotes(answered) {
    const isCrossed = (place: number): boolean => answered.answers.crossed[place] === 1;
    if (answered.analysis.method.kind === 'as-given') return [[INTERVAL_NOTES.givenEndsCrossed, isCrossed]];
    return [unboundedNote(answered, INTERVAL_NOTES.unbounded), [INTERVAL_NOTES.endsCollapsed, isCrossed]];
  },
  rowDetail: (answered, place) => ({
    prediction: answered.answers.prediction[place],
    u: answered.answers.u[place],
    thresholds: answered.analysis.method.kind === 'as-given' ? [] : [thresholdAt(answered, place)],
  }),
  newRowFigures: ({ answers }, bounded) => ({ meanWidth: meanAt(widthsOf(answers), bounded) }),
  drawn,
  plots: (answered) => ({
    ...(answered.counted.length > 0 && {
      band: plotAlong(answered, drawn(answered), null),
      difficulty: difficultyPlot(answered),
    }),
    ...(answered.batch.audited.length > 0 && { agreement: agreementPlot(answered.answers.prediction, answered.batch) }),
  }),
  faults: boundsFaults,
  warnings: (answered, audit) => [...biasWarnings(answered, audit), ...vagueWarnings(answered, audit)],
  outcomeWarnings,

  hasLabels: false,
  signal: ({ prediction }, { transform }) => toTargetScale(prediction, transform),
  sizes: widthsOf,
  baseline(trainY, y, _, { transform }) {
    const median = SCALES[transform].forward(quantilesInPlace(trainY, [0.5])[0]);
    const scores = toFittedScale(y, transform).slice();
    for (let i = 0; i < scores.length; i++) scores[i] = Math.abs(scores[i] - median);
    return { guess: [median], scores };
  },
};
