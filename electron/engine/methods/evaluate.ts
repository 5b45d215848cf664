import type { Analysis } from '#shared/analysis/schema';
import type { Audit } from '#shared/results/figures';
import { audit, countedPlaces, type Evidence } from '../audit/audit';
import { backingReader } from '../audit/calibration-counts';
import { judge } from '../audit/judgement';
import type { Answers } from '../conformal/answers';
import { balance, type Balancing } from '../calibration/balancing';
import { hasUnequalFolds } from './cross-conformal/folds';
import type { Inputs } from '../data/inputs';
import type { Runtime } from '../runtime';
import type { Rows } from '../stats/rows';
import type { Batch } from '../audit/batch';
import type { Calibration } from '../pipeline/calibrate';
import { answersOf } from '../pipeline/conformalise';
import { noModelFigures } from '../pipeline/no-model';
import type { Outputs } from './predict';
import { manyUnseenClasses } from '../tasks/classification/warnings';

/** A batch, and what the calibration's predictor reads and says of it. */
export interface Assessed {
  calibration: Calibration;
  batch: Batch;
  inputs: Inputs;
  outputs: Outputs;
}

/** A batch answered under the balance in force, and audited under that and pooled. */
export interface Evaluation extends Assessed {
  balancing: Balancing;
  evidence: Evidence;
  /** The places that count toward coverage. */
  counted: Rows;
  audit: Audit;
  pooled: Audit;
}

function evidenceOf(
  { calibration, batch }: Assessed,
  analysis: Analysis,
  answers: Answers,
  balancing: Balancing,
  runtime: Runtime,
): Evidence {
  const { sample, classes = [], noModel } = calibration;
  const { y, cells, grouping, census } = batch;
  const { min = -Infinity, max = Infinity } = analysis.bounds ?? {};
  return {
    ...{ analysis, answers, y, cells, census },
    cellCount: grouping.cells.length,
    voided:
      (analysis.bounds !== undefined && y.some((outcome) => outcome < min || outcome > max)) ||
      manyUnseenClasses(calibration, batch) !== undefined ||
      hasUnequalFolds(sample, balancing, analysis),
    judgement: judge(answers, y, cells, balancing),
    backingOf: backingReader(sample, balancing, classes.length, batch.auditedInCell, analysis),
    noModel: noModel && noModelFigures(noModel, grouping, analysis, runtime),
  };
}

export async function evaluate(assessed: Assessed, runtime: Runtime): Promise<Evaluation> {
  const { calibration, batch, outputs } = assessed;
  const { analysis, sample, classes = [] } = calibration;
  runtime.progress('Calibrating', 0);
  const analyses = analysis.balance === 'none' ? [analysis] : [analysis, { ...analysis, balance: 'none' as const }];
  const balancings = analyses.map((each) => balance(sample, batch.grouping, classes.length, each, runtime));
  const answers = await answersOf(outputs, batch.cells, sample, balancings, analysis, runtime);
  runtime.progress('Auditing', 0);
  const evidence = analyses.map((each, i) => evidenceOf(assessed, each, answers[i], balancings[i], runtime));
  const [own, pooled = own] = evidence.map((each) => audit(each, batch.everyone, batch.groups, runtime));
  const counted = countedPlaces(evidence[0], batch.audited);
  return { ...assessed, balancing: balancings[0], evidence: evidence[0], counted, audit: own, pooled };
}
