import { conflictsOf } from '#shared/analysis/compatibility';
import type { Difficulty } from '#shared/analysis/difficulty';
import type { Analysis, Settings } from '#shared/analysis/schema';
import type { Fix } from '#shared/problem';
import { CHOICES } from '#shared/wording/choices';

const DETECTORS = ['isolation-forest', 'knn', 'mahalanobis'] as const;

/** The model that a run ended up with is kept, so that an automatic choice is not raced again for each u. */
function difficultyTrials({ model, method, transform, u }: Analysis): Fix[] {
  const takesU = method.kind !== 'cqr' && method.kind !== 'as-given';
  const kept = { model, transform, method: takesU ? method : { kind: 'split' as const } };
  return (Object.keys(CHOICES.u) as Difficulty['kind'][])
    .filter((kind) => kind !== 'auto' && kind !== 'column')
    .filter((kind) => !takesU || kind !== u.kind)
    .map((kind) => ({ label: CHOICES.u[kind].label, settings: { ...kept, u: { kind } } }));
}

function detectorTrials({ model }: Analysis): Fix[] {
  return DETECTORS.filter((kind) => kind !== model.kind).map((kind) => ({
    label: CHOICES.model[kind].label,
    settings: { model: { kind } },
  }));
}

/** Every other estimator of u that suits a run; for outliers, which have none, every other detector. */
export function trialsOf(settings: Settings, ran: Analysis): Fix[] {
  const trials = ran.task === 'outliers' ? detectorTrials(ran) : difficultyTrials(ran);
  return trials.filter((trial) => !conflictsOf({ ...settings, ...trial.settings }).length);
}
