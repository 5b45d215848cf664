import { isAutomatic } from '#shared/analysis/needs-fit';
import type { Race } from '#shared/results/diagnostics';
import { chooseAutomatically } from '../auto/choose';
import { AUTO_DETECTOR } from '../fit/detector';
import type { Runtime } from '../runtime';
import type { BoundAnalysis } from './bind';
import type { Cohort } from './cohort';
import { trainingOf } from './training';

export interface Choice {
  /** What stands in place of `auto`. */
  settings: Partial<Pick<BoundAnalysis, 'model' | 'method' | 'u' | 'transform'>>;
  race?: Race;
}

/** Settles every `auto` on train rows alone. */
export async function choose(cohort: Cohort, analysis: BoundAnalysis, runtime: Runtime): Promise<Choice> {
  if (!isAutomatic(analysis)) return { settings: {} };
  const { task, model, method, u } = analysis;
  if (task === 'outliers') {
    const settings = { method: { ...method, kind: 'split' }, u: { kind: 'none' } } as const;
    return { settings, race: model.kind === 'auto' ? AUTO_DETECTOR : undefined };
  }
  if (method.kind === 'as-given') return { settings: { u: { kind: 'none' } } };
  const { train } = cohort.parts;
  if (train.length === 0) {
    // A supplied model with no train rows to race on: its prediction if it has one, else its ends.
    const kind = task === 'regression' && model.kind === 'supplied' && !model.prediction ? 'cqr' : 'split';
    return {
      settings: {
        method: method.kind === 'auto' ? { ...method, kind } : method,
        u: u.kind === 'auto' ? { kind: 'none' } : u,
      },
    };
  }
  const [training] = trainingOf(cohort, train, analysis);
  const { choice, race } = await chooseAutomatically(analysis, training, train, runtime);
  return { settings: choice, race };
}
