import type { Transform } from '#shared/analysis/schema';
import { withoutNoise } from '../stats/decimals';
import { sharedFloats } from '../stats/shared-arrays';

export interface Scale {
  forward(value: number): number;
  back(value: number): number;
  /** Values must be above this. One that isn't goes to −∞, and so outside every finite interval. */
  least: number;
  /** About how large a value's last bit is on this scale, in units of ε, where the scale itself reads 0. */
  grain: number;
}

export const SCALES: Record<Transform, Scale> = {
  none: { forward: (value) => value, back: (value) => value, least: -Infinity, grain: 0 },
  log: { forward: (value) => Math.log(Math.max(value, 0)), back: Math.exp, least: 0, grain: 1 },
  log1p: { forward: (value) => Math.log1p(Math.max(value, -1)), back: Math.expm1, least: -1, grain: 0 },
};

function mapped(values: Float64Array, map: (value: number) => number): Float64Array {
  const result = sharedFloats(values.length);
  for (let i = 0; i < values.length; i++) result[i] = map(values[i]);
  return result;
}

export function toFittedScale(values: Float64Array, transform: Transform): Float64Array {
  return transform === 'none' ? values : mapped(values, SCALES[transform].forward);
}

/** A prediction mapped back without noise, so that a supplied 30 returns as 30. */
export function onTargetScale(value: number, transform: Transform): number {
  return transform === 'none' ? value : withoutNoise(SCALES[transform].back(value));
}

export function toTargetScale(values: Float64Array, transform: Transform): Float64Array {
  return transform === 'none' ? values : mapped(values, (value) => onTargetScale(value, transform));
}
