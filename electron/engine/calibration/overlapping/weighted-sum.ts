const ROUNDING = 1e-13;

/** Neumaier's sum, which keeps a small term when large ones cancel. */
function compensatedSum(terms: number[]): number {
  let sum = 0;
  let lost = 0;
  for (const term of terms) {
    const next = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? sum - next + term : term - next + sum;
    sum = next;
  }
  return sum + lost;
}

/**
 * A weighted sum of scores. If it differs from one of them, or from 0, only by rounding, that value is returned: a row
 * whose score ties with the threshold must stay covered.
 */
export function weightedSum(weights: number[], scores: number[]): number {
  const terms = weights.map((weight, i) => weight * scores[i]);
  const sum = compensatedSum(terms);
  const nearest = scores.reduce((best, score) => (Math.abs(score - sum) < Math.abs(best - sum) ? score : best), 0);
  const size = terms.reduce((total, term) => total + Math.abs(term), 0);
  return Math.abs(nearest - sum) <= ROUNDING * size ? nearest : sum;
}
