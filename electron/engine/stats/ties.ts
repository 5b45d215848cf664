const RELATIVE_TIE = 1e-12;

/** The least value that counts as equal to a class score or an outlier score. */
export function lowestTie(score: number): number {
  return score - RELATIVE_TIE * Math.abs(score);
}
