import { refuse } from '#shared/problem';
import { patternsOf } from '../../calibration/balancing';
import { useCategories } from '../../data/columns';
import type { Table } from '../../data/table';
import { randomStream, shuffle } from '../../stats/random';
import { gatherInts, placesByKey, type Rows } from '../../stats/rows';
import { sharedInts } from '../../stats/shared-arrays';
import type { FitInput, RowRoles } from '../method';

export interface Folds extends RowRoles {
  count: number;
  /** The fold of each row of the table; −1 for a row that every model may see. */
  foldOf: Int32Array;
}

function foldsFromColumn(table: Table, name: string, scored: Rows): Int32Array {
  const { codes } = useCategories(table, name, 'method.foldColumn');
  const numbers = new Map<number, number>();
  return scored.map((row) => {
    if (!numbers.has(codes[row])) numbers.set(codes[row], numbers.size);
    return numbers.get(codes[row]) as number;
  });
}

/**
 * Assigns shuffled rows to the folds in turn, one stratum after another and cell by cell, so that the folds are equal
 * in size overall, within every cell, and among the rows behind each threshold.
 */
function foldsAtRandom(
  { settings, grouping, roles: { scored }, partition: { y } }: FitInput,
  count: number,
): Int32Array {
  const { columns, byClass } = settings.foldStrata!;
  const { cellOf, cells } = grouping!;
  const { patternOf } = patternsOf(grouping!, columns);
  const random = randomStream(settings.seed, 'folds');
  const shuffled = placesByKey(gatherInts(cellOf, scored), cells.length).map((places) => shuffle(places, random));
  const order = [...cells.keys()].sort((a, b) => patternOf[a] - patternOf[b]).flatMap((cell) => [...shuffled[cell]]);
  // The sort is stable, so each class keeps the order above.
  if (byClass) order.sort((a, b) => y[scored[a]] - y[scored[b]]);
  const folds = new Int32Array(scored.length);
  order.forEach((place, dealt) => (folds[place] = dealt % count));
  return folds;
}

function scoredFolds(input: FitInput): Int32Array {
  const { method } = input.settings;
  const { scored } = input.roles;
  if (method.kind !== 'cv+') return scored.map((_, place) => place);
  return method.foldColumn
    ? foldsFromColumn(input.partition.table, method.foldColumn, scored)
    : foldsAtRandom(input, method.folds as number);
}

/** Jackknife+ is CV+ with a fold for each scored row. A unit's other rows join the fold of its scored one. */
export function assignFolds(input: FitInput): Folds {
  const { settings, roles, training } = input;
  const { table } = input.partition;
  const { units, y } = training;
  const { scored } = roles;
  // A calibration row at or below 0 has no value on an automatically chosen log scale. It is scored, and not fitted.
  const isFinite = (row: number): boolean => Number.isFinite(y[row]);
  const fitted = roles.fitted.every(isFinite) ? roles.fitted : roles.fitted.filter(isFinite);
  const folds = scoredFolds(input);
  const count = folds.reduce((most, fold) => Math.max(most, fold + 1), 0);
  if (count < 2) {
    refuse('too-few-folds', { method: settings.method.kind, folds: count }, { key: 'method' });
  }
  const foldOf = sharedInts(table.rows).fill(-1);
  scored.forEach((row, place) => (foldOf[row] = folds[place]));
  if (units) {
    const foldOfUnit = new Int32Array(table.rows).fill(-1);
    for (const row of scored) foldOfUnit[units[row]] = foldOf[row];
    for (const row of fitted) foldOf[row] = foldOfUnit[units[row]];
  }
  return { fitted, scored, count, foldOf };
}
