import type { Analysis } from '#shared/analysis/schema';
import type { Inputs } from '../../data/inputs';
import { deriveSeed, drawAt } from '../../stats/random';
import { gatherInts, type Rows } from '../../stats/rows';
import { countBelow } from '../../stats/select';
import { lowestTie } from '../../stats/ties';

export type SetOptions = Pick<Analysis, 'method' | 'seed'>;

/**
 * Gives s(x, c) / u(x) for every class of one row, in an array that the next call overwrites. `rowKey` fixes
 * the row's random draw.
 */
export type ClassScorer = (probabilities: Float64Array, offset: number, u: number, rowKey: number) => Float64Array;

/** The `rowKey` of each of some rows. */
export function drawKeys({ rowKeys }: Inputs, rows: Rows): Int32Array {
  return rowKeys ? gatherInts(rowKeys, rows) : rows;
}

function leastAmbiguous(classCount: number): ClassScorer {
  const scores = new Float64Array(classCount);
  return (probabilities, offset, u) => {
    for (let c = 0; c < classCount; c++) scores[c] = (1 - probabilities[offset + c]) / u;
    return scores;
  };
}

function adaptive(classCount: number, { method, seed }: SetOptions): ClassScorer {
  const { rankPenalty = 0, kReg = 0 } = method.score === 'raps' ? method : {};
  const key = deriveSeed(seed, 'randomized-sets');
  const scores = new Float64Array(classCount);
  const negated = new Float64Array(classCount);
  const massOfTop = new Float64Array(classCount + 1);
  return (probabilities, offset, u, rowKey) => {
    for (let c = 0; c < classCount; c++) negated[c] = -probabilities[offset + c];
    negated.sort();
    for (let c = 0; c < classCount; c++) massOfTop[c + 1] = massOfTop[c] - negated[c];
    const draw = method.randomized ? drawAt(key, rowKey) : 0;
    for (let c = 0; c < classCount; c++) {
      const own = probabilities[offset + c];
      const above = countBelow(negated, lowestTie(-own));
      scores[c] = (massOfTop[above] + draw * own + rankPenalty * Math.max(0, above + 1 - kReg)) / u;
    }
    return scores;
  };
}

export function classScorer(classCount: number, options: SetOptions): ClassScorer {
  return options.method.score === 'lac' ? leastAmbiguous(classCount) : adaptive(classCount, options);
}
