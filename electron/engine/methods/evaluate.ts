import type { Analysis } from '#shared/analysis/schema';
import type { Audit } from '#shared/results/figures';
import { promisesGroups, whyNoGuarantee } from '#shared/specs/guarantee';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { type Answered, countedPlaces } from '../audit/answered';
import { type Auditor, auditorOf } from '../audit/audit';
import type { Batch } from '../audit/batch';
import type { Balancing } from '../calibration/balancing';
import type { CalibrationBasis } from '../calibration/basis';
import type { GroupIndex } from '../data/grouping';
import type { Runtime } from '../runtime';
import { taskOf } from '../tasks/tasks';
import type { Predictions } from './method';
import { methodOf } from './methods';
import type { Calibration } from './predictor';

/** A batch, and what a calibration's predictor says of it. */
export interface Assessed {
  batch: Batch;
  predictions: Predictions;
}

/** A batch's answers and `audit` under the chosen balance. `pooled` audits one threshold for everyone, to compare. */
export interface Evaluation extends Answered {
  calibration: Calibration;
  predictions: Predictions;
  auditor: Auditor;
  audit: Audit;
  pooled: Audit;
  /** What was wrong with the answers before they were audited. */
  faults: CodedWarning[];
}

export function thresholdsFor(
  calibration: CalibrationBasis,
  groups: GroupIndex,
  analysis: Analysis,
  runtime: Runtime,
): Balancing {
  const { sample, classes = [] } = calibration;
  return taskOf(analysis).thresholds({ sample, groups, classCount: classes.length }, analysis, runtime);
}

/** Sets the thresholds, answers for a batch and audits it. `earlier` are warnings that may have voided the guarantee. */
export async function evaluate(
  calibration: Calibration,
  { batch, predictions }: Assessed,
  earlier: CodedWarning[],
  runtime: Runtime,
): Promise<Evaluation> {
  const { predictor, analysis: chosen } = calibration;
  const [task, method] = [taskOf(chosen), methodOf(chosen)];
  runtime.releaseMemory();
  runtime.progress('Calibrating', 0);
  const analyses = chosen.balance === 'none' ? [chosen] : [chosen, { ...chosen, balance: 'none' as const }];
  const balancings = analyses.map((analysis) => thresholdsFor(calibration, batch.grouping, analysis, runtime));
  const answers = await method.answer(predictions, batch.cells, balancings, chosen, runtime);

  runtime.releaseMemory();
  runtime.progress('Auditing', 0);
  const shared = {
    calibration,
    batch,
    predictions,
    inputs: predictions.inputs,
    model: predictor.kind === 'single' ? predictor.model : undefined,
  };
  const [own, pooled = own] = analyses.map((analysis, i) => {
    const balancing = balancings[i];
    const judgement = task.judge(answers[i], batch.y, batch.cells, balancing, analysis);
    const answered = {
      ...shared,
      analysis,
      balancing,
      answers: answers[i],
      judgement,
      counted: countedPlaces(judgement, batch.audited),
    };
    const faults = [...(task.faults?.(answered) ?? []), ...(method.faults?.(balancing, analysis) ?? [])];
    const codes = [...earlier, ...faults].map(({ code }) => code);
    const auditor = auditorOf(answered, task.figures(answered, runtime), runtime);
    return {
      ...answered,
      faults,
      auditor,
      audit: auditor.all(promisesGroups(analysis) && !whyNoGuarantee(analysis, codes)),
    };
  });
  return { ...own, pooled: pooled.audit };
}
