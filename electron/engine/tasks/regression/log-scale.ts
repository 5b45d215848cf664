import { toFittedScale } from '../../data/transform';
import type { Search } from '../../selection/candidate';
import { gather, type Rows } from '../../stats/rows';
import { quantilesInPlace } from '../../stats/select';

/** Over a narrower range than this, from the median to the 95th centile, a logarithm is nearly a straight line. */
const LEAST_RATIO = 2;

/** Whether the analysis leaves room for CQR. */
export function allowsEnds({ analysis: { method, u } }: Pick<Search, 'analysis'>): boolean {
  return method.kind === 'cqr' || (method.kind === 'auto' && (u.kind === 'none' || u.kind === 'auto'));
}

/** Whether the scale is the race's to change, and nothing else in it can already bend to a skewed target. */
function mayRescale(search: Search): boolean {
  const { transform, model, method, u } = search.analysis;
  if (transform !== 'none' || model.kind === 'supplied') return false;
  // A named u, or a floor, was meant for the target's own scale.
  if (u.floor !== undefined || (u.kind !== 'none' && u.kind !== 'auto')) return false;
  return model.kind === 'auto' ? !allowsEnds(search) : method.kind === 'auto';
}

/** The same race on a logarithmic scale, if that is allowed and every train row's target has a place on it. */
export function onLogScale(search: Search, trainRows: Rows): Search | undefined {
  if (!mayRescale(search)) return undefined;
  const [least, median, high] = quantilesInPlace(gather(search.training.y, trainRows), [0, 0.5, 0.95]);
  const shift = least > 0 ? 0 : 1;
  if (least < 0 || high + shift < LEAST_RATIO * (median + shift)) return undefined;
  const transform = least > 0 ? 'log' : 'log1p';
  const training = { ...search.training, y: toFittedScale(search.training.y, transform) };
  return { ...search, training, plain: { ...search.plain, transform } };
}
