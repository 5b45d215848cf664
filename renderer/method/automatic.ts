import type { Analysis, Settings } from '#shared/analysis/schema';

/** Hands every choice that can be automatic to the race; undefined when there is none left to hand over. */
export function automaticChange({ task, model, method, u }: Analysis): Partial<Settings> | undefined {
  const { score, randomized, neverEmpty } = method;
  const fitted = model.kind !== 'supplied';
  const predicts = task !== 'outliers' && method.kind !== 'as-given';
  const change: Partial<Settings> = {
    ...(fitted && model.kind !== 'auto' && { model: { kind: 'auto' } }),
    ...(fitted && predicts && method.kind !== 'auto' && { method: { kind: 'auto', score, randomized, neverEmpty } }),
    ...(predicts && (fitted || method.kind !== 'cqr') && u.kind !== 'auto' && { u: { kind: 'auto' } }),
  };
  return Object.keys(change).length ? change : undefined;
}
