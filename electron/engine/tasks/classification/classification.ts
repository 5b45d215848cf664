import { SET_NOTES } from '#shared/wording/row-notes';
import { type Drawn, plotAlong } from '../../audit/along';
import type { Answered } from '../../audit/answered';
import { slicesBy } from '../../audit/slices';
import { balance } from '../../calibration/balancing';
import { chooseAutomatically } from '../../selection/choose';
import { meanAt } from '../../stats/summaries';
import {
  coveredColumn,
  labelColumn,
  numberColumn,
  type ResultColumn,
  thresholdAt,
  unboundedNote,
} from '../row-results';
import type { Task } from '../task';
import { setContest } from './candidates';
import { type Classifier, type ClassOutputs, fitClassifier, predictClasses } from './classifier';
import { setFigureReader } from './figures';
import { miscalibratedClasses } from './miscalibration';
import { classOutcome } from './outcome';
import { brierTests } from './paired-tests';
import { judgeSets, likeliestClass, type Sets, setScore, setSize, setSizesOf, topProbabilities } from './sets';
import { readSuppliedClasses } from './supplied';
import { classFaults, setWarnings } from './warnings';

/** The edges between the set sizes by which coverage is shown. */
const SET_SIZES = Float64Array.of(0, 1, 2, 3, 4, 5, 10, 20);

const drawn = ({ answers }: Answered<Sets>): Drawn => ({ output: topProbabilities(answers) });

function setColumns(answered: Answered<Sets>): ResultColumn[] {
  const { probabilities, classCount, members, u } = answered.answers;
  const { classes = [] } = answered.calibration;
  const written = classes.map((label) => label.replaceAll('|', '\\|'));
  const set = (place: number): string => written.filter((_, c) => members[place * classCount + c]).join('|');
  return [
    labelColumn('cp_prediction', u.length, (place) => classes[likeliestClass(probabilities, classCount, place)]),
    { name: 'cp_u', type: 'number', values: u },
    labelColumn('cp_set', u.length, set),
    numberColumn('cp_set_size', u.length, (place) => setSize(answered.answers, place)),
    coveredColumn(answered),
  ];
}

/** Sets of classes. */
export const classification: Task<Classifier, ClassOutputs, Sets> = {
  outcome: classOutcome,
  readSupplied: readSuppliedClasses,
  choose: (settings, ...rest) => chooseAutomatically(setContest(settings), settings, ...rest),
  fit: fitClassifier,
  predict: predictClasses,
  answerOptions: ['score', 'rankPenalty', 'kReg', 'neverEmpty'],

  score: setScore.scores,
  thresholds: balance,
  answer: setScore.sets,
  judge: judgeSets,

  figures: setFigureReader,
  findings: (answered) => ({
    adaptivity: {
      bySize: slicesBy(answered, setSizesOf(answered.answers), SET_SIZES, String),
      byPrediction: slicesBy(answered, topProbabilities(answered.answers)),
    },
  }),
  pairedTests: brierTests,
  rowColumns: setColumns,
  rowNotes(answered) {
    const { answers, balancing, batch } = answered;
    return [
      unboundedNote(answered, balancing.slots > 1 ? SET_NOTES.rareClass : SET_NOTES.everyClass),
      [SET_NOTES.filled, (place) => answers.filled[place] === 1],
      [SET_NOTES.unknownClass, (place) => batch.y[place] >= answers.classCount],
    ];
  },
  rowDetail(answered, place) {
    const { probabilities, members, classCount, u } = answered.answers;
    const thresholds = (answered.calibration.classes ?? []).map((label, c) => ({
      class: label,
      probability: probabilities[place * classCount + c],
      inSet: members[place * classCount + c] === 1,
      ...thresholdAt(answered, place, c),
    }));
    return { u: u[place], thresholds };
  },
  newRowFigures: ({ answers }, bounded) => ({ meanSetSize: meanAt(setSizesOf(answers), bounded) }),
  drawn,
  plots: (answered) => (answered.counted.length === 0 ? {} : { band: plotAlong(answered, drawn(answered), null) }),
  faults: classFaults,
  warnings: (answered, audit) => [...setWarnings(answered, audit), ...miscalibratedClasses(answered, audit)],

  hasLabels: true,
  signal: topProbabilities,
  sizes: setSizesOf,
  baseline(trainY, y, classCount) {
    const counts = new Array<number>(classCount).fill(0);
    for (const code of trainY) counts[code]++;
    const guess = counts.map((count) => count / trainY.length);
    return { guess, scores: y.map((code) => 1 - guess[code]) };
  },
};
