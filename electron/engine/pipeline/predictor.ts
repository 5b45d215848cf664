import { isPlus } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { fitUsualValues, type UsualValues } from '../tasks/outliers/reasons';
import { drawKeys } from '../tasks/classification/class-scores';
import type { Committee } from '../methods/cross-conformal/fold-models';
import { fitCommittee, type CommitteeRows } from '../methods/cross-conformal/fit-fold-models';
import { assignFolds } from '../methods/cross-conformal/folds';
import { fitSurrogate } from '../methods/surrogates/fit-surrogate';
import type { Surrogate } from '../methods/surrogates/surrogate';
import type { Teacher } from '../methods/surrogates/teacher';
import { fitClassifier, type Classifier } from '../tasks/classification/classifier';
import { fitDetector, type Detector } from '../tasks/outliers/detector';
import type { Features, Inputs, Training } from '../data/inputs';
import { fitRegressor, type Regressor } from '../tasks/regression/regressor';
import { inSharedMemory } from '../stats/typed-data';
import type { Runtime } from '../runtime';
import { gatherInts } from '../stats/rows';
import type { Cohort, Duties } from '../data/cohort';
import { teacherDuties, teacherOf, type CrossFit } from './imitation';
import { predictOutputs, type ScorableOutputs } from '../methods/predict';

/** Whatever was fitted: plain data, which threads share and a saved calibration stores. */
export type Predictor = SinglePredictor | { kind: 'committee'; committee: Committee };

export type SinglePredictor =
  | { kind: 'regressor'; regressor: Regressor }
  | { kind: 'classifier'; classifier: Classifier; classCount: number }
  | { kind: 'detector'; detector: Detector; usual: UsualValues }
  | { kind: 'surrogate'; surrogate: Surrogate }
  | { kind: 'as-given' };

export interface Fitted {
  predictor: Predictor;
  /** What it says of the scored rows, whose outcomes it did not see. */
  scored: ScorableOutputs;
  /** For a committee, the member behind each of those. */
  folds?: Int32Array;
  /** What a surrogate imitates. It is kept to compare the two, and is not saved. */
  teacher?: Teacher;
}

/** What a flagged row's reason is read from: the features, or a supplied score, which comes without any. */
export function reasonFeatures({ features, score }: Inputs): Features {
  return score ? { columns: [score], levelCounts: [0] } : features;
}

export function committeeRows(cohort: Cohort, duties: Duties, training: Training, analysis: Analysis): CommitteeRows {
  // An automatic log scale has no place for a calibration row at or below 0: such a row is scored, and not fitted.
  const isFinite = (row: number): boolean => Number.isFinite(training.y[row]);
  const fitted = duties.fitted.every(isFinite) ? duties.fitted : duties.fitted.filter(isFinite);
  const rows = { fitted, scored: duties.scored };
  const { table, grouping, y } = cohort;
  return { ...rows, ...assignFolds({ table, grouping, y, units: training.units, ...rows }, analysis) };
}

async function crossFit(
  cohort: Cohort,
  duties: Duties,
  training: Training,
  analysis: Analysis,
  runtime: Runtime,
): Promise<CrossFit> {
  const rows = committeeRows(cohort, duties, training, analysis);
  const [committee, { values, u }] = await fitCommittee(analysis, training, rows, runtime);
  const { classCount } = training;
  return {
    committee: inSharedMemory(committee),
    heldOut:
      classCount > 0
        ? { kind: 'beliefs', probabilities: values, u, classCount, keys: drawKeys(training, rows.scored) }
        : { kind: 'band', prediction: values, low: values, high: values, u },
    folds: gatherInts(rows.foldOf, rows.scored),
  };
}

async function fitImitation(
  cohort: Cohort,
  duties: Duties,
  training: Training,
  analysis: Analysis,
  runtime: Runtime,
): Promise<Fitted> {
  const taught = teacherDuties(cohort, duties, analysis);
  const teacher = teacherOf(
    await crossFit(cohort, taught, training, analysis, runtime),
    taught.scored,
    cohort,
    analysis,
  );
  const surrogate = await fitSurrogate(teacher, training, duties.fitted, analysis, runtime);
  const predictor = inSharedMemory({ kind: 'surrogate', surrogate } as const);
  return { predictor, scored: await predictOutputs(predictor, training, duties.scored, runtime), teacher };
}

async function fitSingle(
  { fitted, scored }: Duties,
  training: Training,
  analysis: Analysis,
  runtime: Runtime,
): Promise<SinglePredictor> {
  if (analysis.method.kind === 'as-given') return { kind: 'as-given' };
  // With no train rows nothing is fitted, but a floor for u or the usual values are still taken from somewhere.
  const rows = fitted.length > 0 ? fitted : scored;
  switch (analysis.task) {
    case 'regression':
      return { kind: 'regressor', regressor: await fitRegressor(analysis, training, rows, runtime) };
    case 'classification': {
      const classifier = await fitClassifier(analysis, training, rows, runtime);
      return { kind: 'classifier', classifier, classCount: training.classCount };
    }
    case 'outliers': {
      const detector = await fitDetector(analysis, training, rows, runtime);
      return { kind: 'detector', detector, usual: fitUsualValues(reasonFeatures(training), rows) };
    }
  }
}

export async function fitPredictor(
  cohort: Cohort,
  duties: Duties,
  training: Training,
  analysis: Analysis,
  runtime: Runtime,
): Promise<Fitted> {
  runtime.progress('Fitting', 0);
  if (analysis.surrogate) return fitImitation(cohort, duties, training, analysis, runtime);
  if (isPlus(analysis)) {
    const { committee, heldOut, folds } = await crossFit(cohort, duties, training, analysis, runtime);
    return { predictor: { kind: 'committee', committee }, scored: heldOut, folds };
  }
  const predictor = inSharedMemory(await fitSingle(duties, training, analysis, runtime));
  return { predictor, scored: await predictOutputs(predictor, training, duties.scored, runtime) };
}
