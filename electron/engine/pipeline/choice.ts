import { isAutomatic } from '#shared/analysis/needs-fit';
import { refuse } from '#shared/problem';
import type { Race } from '#shared/results/diagnostics';
import { AUTO_DETECTOR } from '../fit/detector';
import type { Runtime } from '../runtime';
import type { BoundAnalysis } from './bind';
import type { Cohort } from './cohort';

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
  runtime.progress('Choosing', 0);
  return refuse({
    code: 'no-race',
    key: 'model',
    message: 'There are no candidates to race.',
    remedy: 'Name a model.',
  });
}
