import { whyNot } from '#shared/analysis/compatibility';
import { withDefaults } from '#shared/analysis/complete';
import type { Difficulty } from '#shared/analysis/difficulty';
import type { Settings } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import type { Trial } from '../stores/compare';

/** Every estimator of u that suits the settings; for outliers, which have none, every detector. */
export function trialsOf(settings: Settings): Trial[] {
  const { task, model, u } = withDefaults(settings);
  const trials: Trial[] =
    task === 'outliers'
      ? (['isolation-forest', 'knn', 'mahalanobis'] as const)
          .filter((kind) => kind !== model.kind)
          .map((kind) => ({ label: CHOICES.model[kind].label, change: { model: { kind } } }))
      : (Object.keys(CHOICES.u) as Difficulty['kind'][])
          .filter((kind) => kind !== 'auto' && kind !== 'column')
          .filter((kind) => kind !== u.kind)
          .map((kind) => ({ label: CHOICES.u[kind].label, change: { u: { kind } } }));
  return trials.filter(({ change }) => !whyNot(settings, change));
}
