import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** The point of Student's t that leaves `tail` above it. */
export function tFor(tail: number, degreesOfFreedom: number): number {
  return -tQuantile(tail, degreesOfFreedom);
}

export function twoSidedT(t: number, degreesOfFreedom: number): number {
  return 2 * tCdf(-Math.abs(t), degreesOfFreedom);
}
