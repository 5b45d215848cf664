import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';

/** α as the fraction that its shortest decimal spelling names. */
export function decimalFraction(alpha: number): { numerator: bigint; denominator: bigint } {
  const [mantissa, exponent] = alpha.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  return { numerator: BigInt(digits), denominator: 10n ** BigInt(digits.length - 1 - Number(exponent)) };
}

/** Forgives the last bits of a probability that equals the confidence exactly, as 1 − 0.9 does 0.1. */
const ROUNDING = 1e-12;

/** The smallest k with P(Binomial(n, 1 − α) ≤ k − 1) ≥ confidence (Vovk 2012); at most n + 1. */
function confidentRank(n: number, alpha: number, confidence: number): number {
  let low = 1;
  let high = n + 1;
  while (low < high) {
    const k = (low + high) >>> 1;
    if (binomialCdf(k - 1, n, 1 - alpha) >= confidence - ROUNDING) high = k;
    else low = k + 1;
  }
  return low;
}

/** Which of n sorted scores, from 1, is the threshold: ⌈(n + 1)(1 − α)⌉. Above n there is none. */
export function thresholdRank(n: number, alpha: number, confidence?: number): number {
  if (confidence !== undefined) return confidentRank(n, alpha, confidence);
  // Integer arithmetic: in floating point 150 * (1 - 0.18) is just above 123, and its ceiling would be 124.
  const { numerator, denominator } = decimalFraction(alpha);
  return n + 1 - Number((BigInt(n + 1) * numerator) / denominator);
}

/** The fewest calibration rows that give a finite threshold. */
export function leastRows(alpha: number, confidence?: number): number {
  if (confidence !== undefined) return Math.max(1, Math.ceil(Math.log1p(ROUNDING - confidence) / Math.log1p(-alpha)));
  const { numerator, denominator } = decimalFraction(alpha);
  return Number((denominator - 1n) / numerator);
}
