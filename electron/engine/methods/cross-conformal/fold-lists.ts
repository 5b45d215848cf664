import type { Range } from '#shared/results/figures';
import type { Sample } from '../../calibration/balancing';
import type { Stratum } from '../../calibration/stratum';
import { allRows, gather, gatherInts, placesByKey } from '../../stats/rows';
import { selectInPlace, sortInPlace } from '../../stats/select';
import type { FoldPredictions } from './fold-models';

/**
 * One stratum's scores as a sorted list for each fold that has any: list j is `sorted[starts[j]…starts[j + 1]]`.
 * Where every list has one score, as in Jackknife+, the lists are themselves in order.
 */
export interface FoldLists {
  rank: number;
  /** The score of that rank, over all the lists. */
  threshold: number;
  folds: Int32Array;
  starts: Int32Array;
  sorted: Float64Array;
}

/** Null when the stratum is unbounded. */
export function foldListsOf(
  { members, rank, threshold }: Stratum,
  sample: Pick<Sample, 'scores' | 'folds'>,
): FoldLists | null {
  if (threshold === Infinity) return null;
  const scores = gather(sample.scores, members);
  const foldOf = gatherInts(sample.folds as Int32Array, members);
  const present = [...new Set(foldOf)].sort((a, b) => a - b);
  const ranked = { rank: rank as number, threshold };
  if (present.length === members.length) {
    const order = allRows(members.length).sort((a, b) => scores[a] - scores[b] || 0);
    const starts = allRows(members.length + 1);
    return { ...ranked, folds: gatherInts(foldOf, order), starts, sorted: gather(scores, order) };
  }
  const placesOfFold = placesByKey(foldOf, present[present.length - 1] + 1);
  const starts = new Int32Array(present.length + 1);
  const sorted = new Float64Array(members.length);
  present.forEach((fold, j) => {
    sorted.set(sortInPlace(gather(scores, placesOfFold[fold])), starts[j]);
    starts[j + 1] = starts[j] + placesOfFold[fold].length;
  });
  return { ...ranked, folds: Int32Array.from(present), starts, sorted };
}

/**
 * The k-th smallest of the terms sign·f₋ᵢ(x) + Rᵢ, where f₋ᵢ is the model without row i and Rᵢ is row i's score. Each
 * list must have one score, and `range` must hold every prediction. A term whose score is far from the k-th score stays
 * on its side of the k-th term, so only those near it are computed, into `terms`.
 */
export function selectNearRank(
  { rank, folds, sorted }: FoldLists,
  predict: (fold: number) => number,
  range: Range,
  sign: number,
  terms: Float64Array,
): number {
  const least = sign > 0 ? range[0] : -range[1];
  const most = sign > 0 ? range[1] : -range[0];
  const score = sorted[rank - 1];
  let first = rank - 1;
  let past = rank;
  while (first > 0 && !(most + sorted[first - 1] < least + score)) first--;
  while (past < folds.length && !(least + sorted[past] > most + score)) past++;
  for (let j = first; j < past; j++) terms[j] = sign * predict(folds[j]) + sorted[j];
  return selectInPlace(terms, rank - 1, first, past - 1);
}

/** Bisection stops when about this many terms remain in each list. The rest are then gathered, and one is selected. */
const TERMS_PER_LIST = 4;

/**
 * Where to cut a list when the wanted term lies at `share` of those that remain: a little past it, toward the middle,
 * so that the longer side is likely to go. A tenth of the list goes at least.
 */
function pivotPlace(share: number, length: number): number {
  return Math.floor((0.1 + 0.8 * share) * length);
}

/**
 * Gives the k-th smallest of sign·f₋ᵢ(x) + Rᵢ·u₋ᵢ(x) over a stratum, without forming every term. Each fold's terms
 * are sorted as its scores are, so bisection narrows all of the lists at once: O(K log² n) for K folds.
 * `offset` is where the row's predictions start.
 */
export function termSelector(
  foldCount: number,
): (lists: FoldLists, predictions: FoldPredictions, offset: number, sign: number) => number {
  const [from, to, cut] = [0, 1, 2].map(() => new Int32Array(foldCount));
  const [centres, scales] = [0, 1].map(() => new Float64Array(foldCount));
  const terms = new Float64Array(TERMS_PER_LIST * foldCount);

  return ({ rank, folds, starts, sorted }, { values, u }, offset, sign) => {
    const lists = folds.length;
    for (let j = 0; j < lists; j++) {
      centres[j] = sign * values[offset + folds[j]];
      scales[j] = u ? u[offset + folds[j]] : 1;
      from[j] = starts[j];
      to[j] = starts[j + 1];
    }
    let remaining = sorted.length;
    let wanted = rank - 1;
    while (remaining > TERMS_PER_LIST * lists) {
      let widest = 0;
      for (let j = 1; j < lists; j++) if (to[j] - from[j] > to[widest] - from[widest]) widest = j;
      const pivotAt = from[widest] + pivotPlace(wanted / remaining, to[widest] - from[widest]);
      const pivot = centres[widest] + sorted[pivotAt] * scales[widest];
      let below = 0;
      for (let j = 0; j < lists; j++) {
        let low = j === widest ? pivotAt : from[j];
        let high = j === widest ? pivotAt : to[j];
        while (low < high) {
          const middle = (low + high) >>> 1;
          const value = centres[j] + sorted[middle] * scales[j];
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
    for (let j = 0; j < lists; j++)
      for (let i = from[j]; i < to[j]; i++) terms[count++] = centres[j] + sorted[i] * scales[j];
    return selectInPlace(terms, wanted, 0, count - 1);
  };
}
