import type { Beliefs } from '../../fit/outputs';
import { sharedBytes, sharedFloats } from '../../stats/shared-arrays';
import { slotOf, slotThresholds, type Balancing } from '../../calibration/balancing';
import { classScorer, type SetOptions } from './class-scores';
import { lowestTie } from '../regression/rounding';

/** Answers for classification. */
export interface Sets extends Beliefs {
  task: 'classification';
  classCount: number;
  /** rows × classes: 1 for a class in the set. */
  members: Uint8Array;
  /** 1 where the set was empty and `neverEmpty` gave it the likeliest class. */
  filled: Uint8Array;
}

export function emptySets({ probabilities, u }: Beliefs, classCount: number): Sets {
  const members = sharedBytes(probabilities.length);
  return { task: 'classification', classCount, probabilities, u, members, filled: sharedBytes(u.length) };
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

/** What a classifier says of some rows of a table. */
export interface RowBeliefs extends Beliefs {
  classCount: number;
  /** What fixes each row's random draw. */
  keys: Int32Array;
}

/** Scores the row at a place. A surrogate's memberships already hold the chosen score and u, so they take LAC. */
function beliefScorer(beliefs: RowBeliefs, options: SetOptions): (place: number) => Float64Array {
  const { probabilities, memberships, u, classCount, keys } = beliefs;
  const scoreRow = classScorer(
    classCount,
    memberships ? { ...options, method: { kind: 'split', score: 'lac' } } : options,
  );
  return (place) => scoreRow(memberships ?? probabilities, place * classCount, u[place], keys[place]);
}

export const setScore = {
  /** A class that the model does not know scores +∞. */
  scores(beliefs: RowBeliefs, y: Float64Array, options: SetOptions): Float64Array {
    const { keys } = beliefs;
    const scoreRow = beliefScorer(beliefs, options);
    const scores = sharedFloats(keys.length);
    for (let i = 0; i < keys.length; i++) {
      scores[i] = scoreRow(i)[y[i]] ?? Infinity;
    }
    return scores;
  },

  sets(beliefs: RowBeliefs, cells: Int32Array, balancing: Balancing, options: SetOptions): Sets {
    const { classCount, keys } = beliefs;
    const scoreRow = beliefScorer(beliefs, options);
    const thresholds = slotThresholds(balancing);
    const sets = emptySets(beliefs, classCount);
    for (let i = 0; i < keys.length; i++) {
      const scores = scoreRow(i);
      for (let c = 0; c < classCount; c++) {
        sets.members[i * classCount + c] = Number(lowestTie(scores[c]) <= thresholds[slotOf(balancing, cells[i], c)]);
      }
    }
    return fillEmptySets(sets, options);
  },
};
