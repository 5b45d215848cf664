import { toFittedScale } from '../../data/transform';
import { quantilesInPlace } from '../../stats/select';
import { gather, type Rows } from '../../stats/rows';
import type { Track } from '../../selection/candidate';
import { allowsEnds } from './candidates';

/** Over a narrower range than this, from the median to the 95th centile, a logarithm is nearly a straight line. */
const LEAST_RATIO = 2;

/** Whether the scale is the race's to change, and nothing else in it can already bend to a skewed target. */
function mayRescale(track: Track): boolean {
  const { transform, model, method, u } = track.analysis;
  if (transform !== 'none' || model.kind === 'supplied') return false;
  // A named u, or a floor, was meant for the target's own scale.
  if (u.floor !== undefined || (u.kind !== 'none' && u.kind !== 'auto')) return false;
  return model.kind === 'auto' ? !allowsEnds(track) : method.kind === 'auto';
}

/** The same race on a logarithmic scale, if that is allowed and every train row's target has a place on it. */
export function onLogScale(track: Track, trainRows: Rows): Track | undefined {
  if (!mayRescale(track)) return undefined;
  const [least, median, high] = quantilesInPlace(gather(track.training.y, trainRows), [0, 0.5, 0.95]);
  const shift = least > 0 ? 0 : 1;
  if (least < 0 || high + shift < LEAST_RATIO * (median + shift)) return undefined;
  const transform = least > 0 ? 'log' : 'log1p';
  const training = { ...track.training, y: toFittedScale(track.training.y, transform) };
  return { ...track, training, plain: { ...track.plain, transform } };
}
