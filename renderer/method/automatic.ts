import type { Settings } from '#shared/analysis/schema';
import { withDefaults } from '#shared/analysis/complete';
import { setupOf } from '#shared/specs/catalogue';
import { methodOf } from '../settings/roles';

/** Hands every choice that can be automatic to the race; undefined when there is none left to hand over. */
export function automaticChange(settings: Settings): Partial<Settings> | undefined {
  const { task, model, method, u } = setupOf(withDefaults(settings));
  const races = task.difficulty && method.calibration;
  const change: Partial<Settings> = {
    ...(model.fitted && !model.automatic && { model: { kind: 'auto' } }),
    ...(races && model.fitted && !method.automatic && { method: methodOf(settings, 'auto') }),
    ...(races && (model.fitted || !method.ends) && !u.automatic && { u: { kind: 'auto' } }),
  };
  return Object.keys(change).length ? change : undefined;
}
