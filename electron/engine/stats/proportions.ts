import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Range } from '#shared/results/figures';
import type { Estimate } from '#shared/results/risk';
import { clopperPearson } from './coverage-tests';
import { logChoose } from './two-sample';

/** So many of so many. */
export type Share = [count: number, total: number];

/** The standard normal's point that leaves `tail` above it. */
export function zFor(tail: number): number {
  return -normalQuantile(tail, 0, 1);
}

/** For a two-sided 95% interval. */
export const Z = zFor(0.025);

/** A share with its Clopper–Pearson interval; null of nothing. */
export function proportion([count, total]: Share): Estimate | null {
  return total > 0 ? { value: count / total, ci: clopperPearson(count, total) } : null;
}

/** A normal estimate from its standard error. */
export function waldEstimate(value: number, standardError: number): Estimate {
  return { value, ci: Number.isFinite(standardError) ? [value - Z * standardError, value + Z * standardError] : null };
}

function wilson([count, total]: Share): Range {
  const half = Z * Math.sqrt((count * (total - count)) / total + (Z * Z) / 4);
  const centre = count + (Z * Z) / 2;
  return [(centre - half) / (total + Z * Z), (centre + half) / (total + Z * Z)];
}

/** Newcombe's hybrid score interval for a − b (Newcombe 1998, method 10). */
export function newcombeInterval(a: Share, b: Share): Range {
  const [p, q] = [a[0] / a[1], b[0] / b[1]];
  const [[pLow, pHigh], [qLow, qHigh]] = [wilson(a), wilson(b)];
  return [p - q - Math.hypot(p - pLow, qHigh - q), p - q + Math.hypot(pHigh - p, q - qLow)];
}

/** Katz's log interval for a / b; null if either count is 0. */
export function katzInterval([a, n]: Share, [b, m]: Share): Range | null {
  if (a === 0 || b === 0) return null;
  const spread = Math.exp(Z * Math.sqrt(1 / a - 1 / n + 1 / b - 1 / m));
  const ratio = a / n / (b / m);
  return [ratio / spread, ratio * spread];
}

/** R's allowance for two tables that are equally likely but for rounding. */
const SAME_LIKELIHOOD = 1e-7;

/** Fisher's exact two-sided p, as R computes it: the chance of all tables that are no likelier than this one. */
export function fisherExact([a, n]: Share, [b, m]: Share): number {
  const total = a + b;
  const [least, most] = [Math.max(0, total - m), Math.min(n, total)];
  const mode = Math.floor(((n + 1) * (total + 1)) / (n + m + 2));
  const logMass = (x: number): number => logChoose(n, x) + logChoose(m, total - x) - logChoose(n + m, total);
  const limit = logMass(a) + SAME_LIKELIHOOD;
  if (logMass(mode) <= limit) return 1;
  // The mass falls away from the mode, so each side has one tail, whose start bisection finds.
  const tail = (end: number, step: number): number => {
    if (logMass(end) > limit) return 0;
    let [inner, outer] = [mode, end];
    while (Math.abs(outer - inner) > 1) {
      const middle = (inner + outer) >>> 1;
      if (logMass(middle) > limit) inner = middle;
      else outer = middle;
    }
    let sum = 0;
    for (let x = outer, term = Infinity; x !== end + step && term > sum * 1e-17; x += step)
      sum += term = Math.exp(logMass(x));
    return sum;
  };
  return Math.min(1, tail(least, -1) + tail(most, 1));
}
