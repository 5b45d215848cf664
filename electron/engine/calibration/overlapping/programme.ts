import { randomStream } from '../../stats/random';
import { decimalFraction } from '../../stats/rank';

/**
 * A cell that has calibration rows. Its loss is convex and piecewise linear in its threshold, with a breakpoint at each
 * score.
 */
export interface Cell {
  /** Its level in each column, numbered across all columns. */
  levels: Int32Array;
  /** Distinct and ascending. */
  scores: Float64Array;
  /** The scores as the simplex compares them: slightly perturbed, so that ties between cells can't make it cycle. */
  breakpoints: Float64Array;
  /** How many rows lie below each score, and lastly the number of all rows. */
  below: Int32Array;
}

/** How many of a level's rows must be covered. The fraction is kept apart, so that a large count does not round it. */
export interface Quota {
  whole: number;
  fraction: number;
}

/**
 * The linear programme dual to the quantile regression: cover rows, wholly or in part, so that every level meets its
 * quota at the least sum of scores. Nothing in it depends on the order of the cells, or on those without rows.
 */
export interface Programme {
  cells: Cell[];
  levelCount: number;
  /** For each level of n rows, (1 − α)·n; and (1 − α)·(n + 1), for when the new row is in it too. */
  quotas: Quota[];
  quotasWithNewRow: Quota[];
  /** The levels of each pattern asked about; undefined if one of them has no rows. */
  patterns: (Int32Array | undefined)[];
}

/** A relative change. Scores this close count as tied everywhere, so it changes an answer no more than a tie does. */
const PERTURBATION = 1e-12;

function quotaOf(rows: number, alpha: number): Quota {
  const { numerator, denominator } = decimalFraction(alpha);
  const covered = BigInt(rows) * (denominator - numerator);
  const fraction = Number(((covered % denominator) << 60n) / denominator) / 2 ** 60;
  return { whole: Number(covered / denominator), fraction };
}

/** Sorts `own`. A score of 0 is perturbed as if its size were `leastSize`. */
function cellOf(levels: Int32Array, own: Float64Array, perturbation: number, leastSize: number): Cell {
  own.sort();
  const below = new Int32Array(own.length + 1);
  let distinct = 0;
  for (let i = 0; i < own.length; i++) if (i === 0 || own[i] !== own[i - 1]) below[distinct++] = i;
  below[distinct] = own.length;
  const scores = new Float64Array(distinct).map((_, i) => own[below[i]]);
  const breakpoints = scores.map((score) => score + perturbation * Math.max(Math.abs(score), leastSize));
  return { levels, scores, breakpoints, below: below.subarray(0, distinct + 1) };
}

function leastSizeOf(cellScores: Float64Array[]): number {
  let least = 1;
  for (const own of cellScores) for (const score of own) if (score !== 0) least = Math.min(least, Math.abs(score));
  return least;
}

function comparePatterns(a: number[], b: number[]): number {
  const column = a.findIndex((code, j) => code !== b[j]);
  return column < 0 ? 0 : a[column] - b[column];
}

export function programmeOf(codes: number[][], cellScores: Float64Array[], alpha: number): Programme {
  const filled = [...codes.keys()].filter((cell) => cellScores[cell].length > 0);
  filled.sort((a, b) => comparePatterns(codes[a], codes[b]));

  const levelRows: number[] = [];
  const levelsByCode = codes[0].map((_, column) => {
    const levels = new Map<number, number>();
    for (const cell of filled) {
      const code = codes[cell][column];
      if (!levels.has(code)) levels.set(code, levelRows.push(0) - 1);
      levelRows[levels.get(code)!] += cellScores[cell].length;
    }
    return levels;
  });
  const patterns = codes.map((pattern) => {
    const levels = Int32Array.from(pattern, (code, column) => levelsByCode[column].get(code) ?? -1);
    return levels.includes(-1) ? undefined : levels;
  });

  const random = randomStream(0, 'overlapping-nudges');
  const leastSize = leastSizeOf(cellScores);
  return {
    cells: filled.map((cell) => cellOf(patterns[cell]!, cellScores[cell], PERTURBATION * (random() - 0.5), leastSize)),
    levelCount: levelRows.length,
    quotas: levelRows.map((rows) => quotaOf(rows, alpha)),
    quotasWithNewRow: levelRows.map((rows) => quotaOf(rows + 1, alpha)),
    patterns,
  };
}
