import { countBelow } from '../stats/select';
import type { Rows } from '../stats/rows';

/** A monotone curve through these points, level beyond them. */
export interface Isotonic {
  kind: 'isotonic';
  /** Ascending. */
  scores: Float64Array;
  probabilities: Float64Array;
}

/** A block of the pool-adjacent-violators algorithm: the rows whose scores run from `first` to `last`. */
interface Pool {
  first: number;
  last: number;
  rows: number;
  events: number;
}

function poolsByScore(score: Float64Array, isEvent: (row: number) => boolean, rows: Rows): Pool[] {
  const pools: Pool[] = [];
  for (const row of rows.slice().sort((a, b) => score[a] - score[b])) {
    if (pools.at(-1)?.last !== score[row]) pools.push({ first: score[row], last: score[row], rows: 0, events: 0 });
    pools[pools.length - 1].rows++;
    pools[pools.length - 1].events += Number(isEvent(row));
  }
  return pools;
}

/** Pools adjacent violators (Ayer and others 1955), until the rates rise (`direction` 1) or fall (−1) throughout. */
function monotone(pools: Pool[], direction: number): Pool[] {
  const merged: Pool[] = [];
  for (let pool of pools) {
    for (let before = merged.at(-1); before; before = merged.at(-1)) {
      if (direction * (pool.events * before.rows - before.events * pool.rows) > 0) break;
      pool = {
        first: before.first,
        last: pool.last,
        rows: before.rows + pool.rows,
        events: before.events + pool.events,
      };
      merged.pop();
    }
    merged.push(pool);
  }
  return merged;
}

/** The least-squares monotone fit of P(y = 1) to a score, rising or falling, whichever fits better. */
export function fitIsotonic(score: Float64Array, y: Float64Array, rows: Rows): Isotonic {
  const pools = poolsByScore(score, (row) => y[row] === 1, rows);
  const explained = (fit: Pool[]): number => fit.reduce((sum, pool) => sum + pool.events ** 2 / pool.rows, 0);
  const [rising, falling] = [monotone(pools, 1), monotone(pools, -1)];
  const points = (explained(falling) > explained(rising) ? falling : rising).flatMap((pool) =>
    [...new Set([pool.first, pool.last])].map((at) => ({ at, rate: pool.events / pool.rows })),
  );
  return {
    kind: 'isotonic',
    scores: Float64Array.from(points, ({ at }) => at),
    probabilities: Float64Array.from(points, ({ rate }) => rate),
  };
}

/** Between two points the curve is a straight line. */
export function isotonicAt({ scores, probabilities }: Isotonic, score: number): number {
  const next = countBelow(scores, score);
  if (next === scores.length) return probabilities[next - 1];
  if (next === 0 || scores[next] === score) return probabilities[next];
  const share = (score - scores[next - 1]) / (scores[next] - scores[next - 1]);
  return probabilities[next - 1] + share * (probabilities[next] - probabilities[next - 1]);
}
