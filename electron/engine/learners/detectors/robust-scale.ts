import { quantilesInPlace } from '../../stats/select';

/** The distance between the outer deciles of a standard normal. */
const NORMAL_DECILE_RANGE = 2.563;

/**
 * The distance given to a state with this share of the rows, comparable to standard deviations: 0.8 at 50%, 2.1 at 1%.
 */
export function rarityDistance(share: number): number {
  return Math.sqrt(-Math.log(share));
}

/**
 * The median, and a scale from the deciles that a long tail can't inflate; 0 only if all values are equal. Where the
 * deciles don't measure spread (a 0/1 flag, a value that is nearly always 0), the centre is the commonest value, and
 * the scale puts a typical other value at the `rarityDistance` of all other values. Reorders `values`, of which there
 * is at least one.
 */
export function robustScale(values: Float64Array): { centre: number; scale: number } {
  const [low, centre, high] = quantilesInPlace(values, [0.1, 0.5, 0.9]);
  const twoValued = values.every((value) => value === low || value === high);
  if (high > low && !twoValued) return { centre, scale: (high - low) / NORMAL_DECILE_RANGE };
  const commonest = centre === high ? high : low;
  const departures = values.filter((value) => value !== commonest).map((value) => Math.abs(value - commonest));
  if (departures.length === 0) return { centre, scale: 0 };
  const [typical] = quantilesInPlace(departures, [0.5]);
  return { centre: commonest, scale: typical / rarityDistance(departures.length / values.length) };
}
