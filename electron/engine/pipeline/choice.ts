import { isAutomatic } from '#shared/analysis/needs-fit';
import type { Race } from '#shared/results/diagnostics';
import { chooseAutomatically, plainChoice } from '../selection/choose';
import { AUTO_DETECTOR } from '../tasks/outliers/detector';
import type { Runtime } from '../runtime';
import type { BoundAnalysis } from '../data/bind';
import type { Cohort } from '../data/cohort';
import { trainingOf } from './training';

export interface Choice {
  /** What stands in place of `auto`. */
  settings: Partial<Pick<BoundAnalysis, 'model' | 'method' | 'u' | 'transform'>>;
  race?: Race;
}

/** Settles every `auto` on train rows alone. */
export async function choose(cohort: Cohort, analysis: BoundAnalysis, runtime: Runtime): Promise<Choice> {
  if (!isAutomatic(analysis)) return { settings: {} };
  const { task, model, method } = analysis;
  if (task === 'outliers') {
    return { settings: { ...plainChoice(analysis), model }, race: model.kind === 'auto' ? AUTO_DETECTOR : undefined };
  }
  const { train } = cohort.parts;
  if (method.kind === 'as-given' || train.length === 0) return { settings: plainChoice(analysis) };
  const [training] = trainingOf(cohort, train, analysis);
  const { choice, race } = await chooseAutomatically(analysis, training, train, runtime);
  return { settings: choice, race };
}
