import type { Judgement } from '../../audit/answered';
import { type Balancing, slotOf, slotThresholds } from '../../calibration/balancing';
import { sharedBytes, sharedFloats } from '../../stats/shared-arrays';
import { lowestTie } from '../../stats/ties';
import { classScorer, type SetOptions } from './class-scores';
import type { ClassOutputs, ClassProbabilities } from './classifier';

/** Answers for classification. */
export interface Sets extends ClassProbabilities {
  classCount: number;
  /** rows × classes: 1 for a class in the set. */
  members: Uint8Array;
  /** 1 where the set was empty and `neverEmpty` gave it the likeliest class. */
  filled: Uint8Array;
}

export function emptySets({ probabilities, u }: ClassProbabilities, classCount: number): Sets {
  const members = sharedBytes(probabilities.length);
  return { classCount, probabilities, u, members, filled: sharedBytes(u.length) };
}

export function likeliestClass(probabilities: Float64Array, classCount: number, place: number): number {
  const offset = place * classCount;
  let best = 0;
  for (let c = 1; c < classCount; c++) if (probabilities[offset + c] > probabilities[offset + best]) best = c;
  return best;
}

export function setSize({ members, classCount }: Sets, place: number): number {
  let size = 0;
  for (let c = 0; c < classCount; c++) size += members[place * classCount + c];
  return size;
}

/** Applies `neverEmpty`, in place. */
export function fillEmptySets(sets: Sets, { method }: SetOptions): Sets {
  if (!method.neverEmpty) return sets;
  for (let place = 0; place < sets.filled.length; place++) {
    if (setSize(sets, place) > 0) continue;
    sets.members[place * sets.classCount + likeliestClass(sets.probabilities, sets.classCount, place)] = 1;
    sets.filled[place] = 1;
  }
  return sets;
}

/** Scores the row at a place. A surrogate's memberships already hold the chosen score and u, so they take LAC. */
function rowScorer(outputs: ClassOutputs, options: SetOptions): (place: number) => Float64Array {
  const { probabilities, memberships, u, classCount, keys } = outputs;
  const scoreRow = classScorer(
    classCount,
    memberships ? { ...options, method: { kind: 'split', score: 'lac' } } : options,
  );
  return (place) => scoreRow(memberships ?? probabilities, place * classCount, u[place], keys[place]);
}

export const setScore = {
  /** A class that the model does not know scores +∞. */
  scores(outputs: ClassOutputs, y: Float64Array, options: SetOptions): Float64Array {
    const { keys } = outputs;
    const scoreRow = rowScorer(outputs, options);
    const scores = sharedFloats(keys.length);
    for (let i = 0; i < keys.length; i++) {
      scores[i] = scoreRow(i)[y[i]] ?? Infinity;
    }
    return scores;
  },

  sets(outputs: ClassOutputs, cells: Int32Array, balancing: Balancing, options: SetOptions): Sets {
    const { classCount, keys } = outputs;
    const scoreRow = rowScorer(outputs, options);
    const thresholds = slotThresholds(balancing);
    const sets = emptySets(outputs, classCount);
    for (let i = 0; i < keys.length; i++) {
      const scores = scoreRow(i);
      for (let c = 0; c < classCount; c++) {
        sets.members[i * classCount + c] = Number(lowestTie(scores[c]) <= thresholds[slotOf(balancing, cells[i], c)]);
      }
    }
    return fillEmptySets(sets, options);
  },
};

export function setSizesOf(sets: Sets): Float64Array {
  return new Float64Array(sets.u.length).map((_, place) => setSize(sets, place));
}

/** The probability of each row's likeliest class. */
export function topProbabilities({
  probabilities,
  classCount,
  u,
}: Pick<Sets, 'probabilities' | 'classCount' | 'u'>): Float64Array {
  return new Float64Array(u.length).map(
    (_, place) => probabilities[place * classCount + likeliestClass(probabilities, classCount, place)],
  );
}

/** A row is unbounded if its true class's threshold is infinite; with no outcome, if any class's is. */
export function judgeSets(
  { members, classCount }: Sets,
  y: Float64Array,
  cells: Int32Array,
  balancing: Balancing,
): Judgement {
  const [covered, unbounded] = [new Uint8Array(y.length), new Uint8Array(y.length)];
  const thresholds = slotThresholds(balancing);
  const { slots } = balancing;
  for (let i = 0; i < y.length; i++) {
    if (y[i] < classCount) {
      covered[i] = members[i * classCount + y[i]];
      unbounded[i] = Number(thresholds[slotOf(balancing, cells[i], y[i])] === Infinity);
    } else if (Number.isNaN(y[i])) {
      unbounded[i] = Number(thresholds.subarray(cells[i] * slots, (cells[i] + 1) * slots).includes(Infinity));
    }
  }
  return { covered, unbounded };
}
