import { selectInPlace } from '../../maths/select';
import type { Sample, Stratum } from '../balancing';
import type { Opinions } from './committee';

/** One stratum's scores as a sorted list for each fold that has any: list j is `sorted[starts[j]…starts[j + 1]]`. */
export interface FoldLists {
  rank: number;
  folds: Int32Array;
  starts: Int32Array;
  sorted: Float64Array;
}

/** Null when the stratum is unbounded. */
export function foldListsOf({ members, rank, threshold }: Stratum, sample: Sample): FoldLists | null {
  if (threshold === Infinity) return null;
  const foldOf = sample.folds as Int32Array;
  const byFold = Int32Array.from(members).sort((a, b) => foldOf[a] - foldOf[b]);
  const firsts = byFold.map((_, i) => i).filter((i) => i === 0 || foldOf[byFold[i]] !== foldOf[byFold[i - 1]]);
  const starts = Int32Array.from([...firsts, members.length]);
  const sorted = Float64Array.from(byFold, (member) => sample.scores[member]);
  firsts.forEach((start, j) => sorted.subarray(start, starts[j + 1]).sort());
  return { rank: rank as number, folds: firsts.map((i) => foldOf[byFold[i]]), starts, sorted };
}

/** Once this few terms a list remain, they are gathered and one is selected among them. */
const TERMS_PER_LIST = 4;

/**
 * Gives the k-th smallest of sign·f₋ᵢ(x) + Rᵢ·u₋ᵢ(x) over a stratum, without forming every term. Each fold's terms
 * are sorted as its scores are, so bisection narrows all of the lists at once: O(K log² n) for K folds.
 * `offset` is where the row's opinions start.
 */
export function termSelector(
  committeeSize: number,
): (lists: FoldLists, opinions: Opinions, offset: number, sign: number) => number {
  const [from, to, cut] = [0, 1, 2].map(() => new Int32Array(committeeSize));
  const terms = new Float64Array(TERMS_PER_LIST * committeeSize);

  return ({ rank, folds, starts, sorted }, { values, u }, offset, sign) => {
    const lists = folds.length;
    if (sorted.length === lists) {
      for (let j = 0; j < lists; j++) {
        const at = offset + folds[j];
        terms[j] = sign * values[at] + (u ? sorted[j] * u[at] : sorted[j]);
      }
      return selectInPlace(terms, rank - 1, 0, lists - 1);
    }

    const term = (j: number, i: number): number =>
      sign * values[offset + folds[j]] + sorted[i] * (u ? u[offset + folds[j]] : 1);
    for (let j = 0; j < lists; j++) {
      from[j] = starts[j];
      to[j] = starts[j + 1];
    }
    let remaining = sorted.length;
    let wanted = rank - 1;
    while (remaining > TERMS_PER_LIST * lists) {
      let widest = 0;
      for (let j = 1; j < lists; j++) if (to[j] - from[j] > to[widest] - from[widest]) widest = j;
      const pivotAt = (from[widest] + to[widest]) >>> 1;
      const pivot = term(widest, pivotAt);
      let below = 0;
      for (let j = 0; j < lists; j++) {
        let low = j === widest ? pivotAt : from[j];
        let high = j === widest ? pivotAt : to[j];
        while (low < high) {
          const middle = (low + high) >>> 1;
          const value = term(j, middle);
          // Equal terms are ordered by list, so that every round makes progress.
          if (value < pivot || (value === pivot && j < widest)) low = middle + 1;
          else high = middle;
        }
        cut[j] = low;
        below += low - from[j];
      }
      if (wanted === below) return pivot;
      const lower = wanted < below;
      if (!lower) cut[widest]++;
      for (let j = 0; j < lists; j++) (lower ? to : from)[j] = cut[j];
      remaining = lower ? below : remaining - below - 1;
      if (!lower) wanted -= below + 1;
    }
    let count = 0;
    for (let j = 0; j < lists; j++) for (let i = from[j]; i < to[j]; i++) terms[count++] = term(j, i);
    return selectInPlace(terms, wanted, 0, count - 1);
  };
}
