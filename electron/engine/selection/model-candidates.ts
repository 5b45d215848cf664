import type { ModelOf } from '#shared/analysis/model';
import { MODEL_NAMES } from '#shared/wording/race';
import { fitDesign } from '../learners/design-matrix';
import type { Goal, Learner } from '../learners/job';
import type { Search } from './candidate';

export interface ModelCandidate {
  /** Of several candidates with one name, only the best is kept. */
  name: string;
  model: Learner;
}

/** A linear fit's time grows with the square of its columns. With more than this it would take most of the search. */
const WIDEST_DESIGN = 400;

/** With more rows, trees get more leaves and a higher learning rate. */
function boosting(trainRows: number, options: Partial<ModelOf<'boosting'>>): ModelOf<'boosting'> {
  const leaves = Math.min(31, Math.max(8, Math.round(Math.sqrt(trainRows) / 8)));
  const learningRate = trainRows > 5000 ? 0.1 : 0.07;
  return { kind: 'boosting', trees: 1000, leaves, learningRate, earlyStopping: true, ...options };
}

function leafRows(trainRows: number, usual: number): number {
  return Math.min(Math.ceil(trainRows / 20), trainRows > 20_000 ? 2 * usual : usual);
}

export function quantileTrees({ trainRows }: Search): ModelOf<'boosting'> {
  return boosting(trainRows, { trees: 300, learningRate: 0.1, leafRows: leafRows(trainRows, 30), featureShare: 0.5 });
}

/** Models that err in different ways, so that their blend errs less than any of them. */
export function modelCandidates({ training, rows, trainRows }: Search, goal: Goal): ModelCandidate[] {
  const regression = goal.kind === 'centre';
  const [few, some] = [leafRows(trainRows, 5), leafRows(trainRows, 10)];
  const median = boosting(trainRows, { trees: 400, learningRate: 0.1, leafRows: some, loss: 'absolute' });
  const medians = [
    { name: MODEL_NAMES.medianTrees, model: median },
    { name: MODEL_NAMES.smoothMedianTrees, model: { ...median, rowShare: 0.7, randomCuts: true } },
  ];
  const { width } = fitDesign(training.features, rows);
  // The features of a wide table are often redundant, so a split loses little by looking at fewer of them.
  const featureShare = training.features.columns.length > 50 ? 0.25 : 0.5;
  const ridges = width > WIDEST_DESIGN ? [] : [regression ? 0.1 : 1, Math.max(10, width)];
  return [
    ...(regression ? medians : []),
    { name: MODEL_NAMES.trees, model: boosting(trainRows, { leafRows: some, rowShare: 0.7, featureShare }) },
    { name: MODEL_NAMES.smoothTrees, model: boosting(trainRows, { leafRows: few, rowShare: 0.7, randomCuts: true }) },
    {
      name: MODEL_NAMES.forest,
      model: { kind: 'forest', trees: 100, ...(regression && { leafRows: 3, featureShare }) },
    },
    ...ridges.map((ridge): ModelCandidate => ({ name: MODEL_NAMES.linear, model: { kind: 'linear', ridge } })),
  ];
}
