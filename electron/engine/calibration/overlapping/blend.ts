const ROUNDING = 1e-13;

/** Neumaier's sum, which keeps a small term when large ones cancel. */
function carefulSum(terms: number[]): number {
  let sum = 0;
  let lost = 0;
  for (const term of terms) {
    const next = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? sum - next + term : term - next + sum;
    sum = next;
  }
  return sum + lost;
}

/** A weighted sum of scores. If only rounding parts it from one of them or from 0, it is that: ties must stay inside. */
export function blend(weights: number[], scores: number[]): number {
  const terms = weights.map((weight, i) => weight * scores[i]);
  const sum = carefulSum(terms);
  const nearest = scores.reduce((best, score) => (Math.abs(score - sum) < Math.abs(best - sum) ? score : best), 0);
  const size = terms.reduce((total, term) => total + Math.abs(term), 0);
  return Math.abs(nearest - sum) <= ROUNDING * size ? nearest : sum;
}
