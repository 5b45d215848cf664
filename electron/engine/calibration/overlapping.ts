import { refuse } from '#shared/problem';
import { type Runtime, stopIfCancelled } from '../runtime';
import { randomStream, sampleRows } from '../stats/random';
import { thresholdRank } from '../stats/rank';
import { allRows, placesByKey } from '../stats/rows';
import { selectInPlace } from '../stats/select';
import { lowestTie } from '../stats/ties';
import { programmeOf } from './overlapping/programme';
import { Simplex } from './overlapping/simplex';

/** The simplex keeps a matrix of levels × levels. */
const MOST_LEVELS = 1000;
/** About how much of the simplex's work a core does in a second. No clock is read, so every machine refuses alike. */
const WORK_PER_SECOND = 2e8;
const MOST_SECONDS = 300;
const TRIAL_PATTERNS = 16;

function rankThreshold(scores: Float64Array, alpha: number): number {
  const rank = thresholdRank(scores.length, alpha);
  return rank > scores.length ? Infinity : selectInPlace(scores, rank - 1);
}

/**
 * A threshold often equals one of the scores but for rounding. It is moved onto that score, which must stay covered.
 */
function atTiedScore(threshold: number, scores: Float64Array): number {
  let tied = -Infinity;
  for (const score of scores)
    if (lowestTie(score) <= threshold && score >= lowestTie(threshold)) tied = Math.max(tied, score);
  return tied > -Infinity ? tied : threshold;
}

function requireFewLevels(levels: number): void {
  if (levels <= MOST_LEVELS) return;
  refuse('too-many-levels', { levels, most: MOST_LEVELS }, { key: 'balanceOn' });
}

/** Solves a few patterns, and refuses if all of them would take too long at that pace. */
export function requireTime(simplex: Simplex, patterns: Int32Array[], mostSeconds: number = MOST_SECONDS): void {
  if (patterns.length <= TRIAL_PATTERNS) return;
  const before = simplex.work;
  const trial = sampleRows(allRows(patterns.length), TRIAL_PATTERNS, randomStream(0, 'overlapping-trial'));
  for (const pattern of trial) simplex.threshold(patterns[pattern]);
  const seconds = (((simplex.work - before) / trial.length) * patterns.length) / WORK_PER_SECOND;
  if (seconds > mostSeconds)
    refuse('too-many-patterns', { patterns: patterns.length, seconds, mostSeconds }, { key: 'balanceOn' });
}

/**
 * One threshold for each pattern of levels, covering every level of every column (Gibbs, Cherian and Candès 2023).
 * With φ the pattern's indicators, it is the least φ·β among the β that minimise
 * Σᵢ pinball₁₋α(sᵢ − φᵢ·β) − (1 − α)·φ·β, or +∞ where that has no minimum.
 *
 * `cells` are distinct patterns, each a level code for each column; `cellOf` places each finite score in one.
 */
export function overlappingThresholds(
  scores: Float64Array,
  cellOf: Int32Array,
  cells: number[][],
  alpha: number,
  runtime: Runtime,
): Float64Array {
  const cellScores = placesByKey(cellOf, cells.length).map((places) =>
    new Float64Array(places.length).map((_, i) => scores[places[i]]),
  );
  // With one column no levels overlap, and the programme falls apart into the rank rule for each.
  if (scores.length === 0 || cells[0].length < 2)
    return Float64Array.from(cellScores, (own) => rankThreshold(own, alpha));

  const programme = programmeOf(cells, cellScores, alpha);
  requireFewLevels(programme.levelCount);
  const simplex = new Simplex(programme, runtime);
  requireTime(
    simplex,
    programme.patterns.filter((levels) => levels !== undefined),
  );
  return Float64Array.from(programme.patterns, (levels, cell) => {
    stopIfCancelled(runtime);
    runtime.progress('Balancing overlapping groups', cell / cells.length);
    return levels ? atTiedScore(simplex.threshold(levels), cellScores[cell]) : Infinity;
  });
}
