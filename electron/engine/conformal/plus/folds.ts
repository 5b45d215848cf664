import type { Analysis } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import { randomStream, shuffle } from '../../maths/random';
import { sharedInts } from '../../maths/shared-arrays';
import { useCategories } from '../../table/columns';
import type { Grouping } from '../../table/grouping';
import { gatherInts, placesByKey, type Rows } from '../../table/rows';
import type { Table } from '../../table/table';

export interface Folds {
  count: number;
  /** The fold of each row of the table; −1 for a row that every member may see. */
  foldOf: Int32Array;
}

export interface FoldInput {
  table: Table;
  grouping: Grouping;
  /** Each row's unit, if there are units. */
  units?: Int32Array;
  /** The rows that the members fit on. */
  fitted: Rows;
  /** Those of them that are scored while held out: at most one of a unit. */
  scored: Rows;
}

function foldsFromColumn(table: Table, name: string, scored: Rows): Int32Array {
  const { codes } = useCategories(table, name, 'method.foldColumn');
  const numbers = new Map<number, number>();
  return scored.map((row) => {
    if (!numbers.has(codes[row])) numbers.set(codes[row], numbers.size);
    return numbers.get(codes[row]) as number;
  });
}

/** Deals each cell's shuffled rows round the folds in turn, so that folds are equal overall and within every cell. */
function foldsAtRandom({ cellOf, cells }: Grouping, scored: Rows, count: number, seed: number): Int32Array {
  const random = randomStream(seed, 'folds');
  const folds = new Int32Array(scored.length);
  let dealt = 0;
  for (const places of placesByKey(gatherInts(cellOf, scored), cells.length)) {
    for (const place of shuffle(places, random)) folds[place] = dealt++ % count;
  }
  return folds;
}

function scoredFolds({ table, grouping, scored }: FoldInput, { method, seed }: Analysis): Int32Array {
  if (method.kind !== 'cv+') return scored.map((_, place) => place);
  if (method.foldColumn) return foldsFromColumn(table, method.foldColumn, scored);
  return foldsAtRandom(grouping, scored, method.folds as number, seed);
}

/** Jackknife+ is CV+ with a fold for each scored row. A unit's other rows join the fold of its scored one. */
export function assignFolds(input: FoldInput, analysis: Analysis): Folds {
  const { table, units, fitted, scored } = input;
  const folds = scoredFolds(input, analysis);
  const count = folds.reduce((most, fold) => Math.max(most, fold + 1), 0);
  if (count < 2) {
    refuse({
      code: 'too-few-folds',
      key: 'method',
      message: `${analysis.method.kind} needs at least two folds, and these rows make ${count}.`,
      remedy: 'Give more rows to training and calibration, or use a fold column with two values or more.',
    });
  }
  const foldOf = sharedInts(table.rows).fill(-1);
  scored.forEach((row, place) => (foldOf[row] = folds[place]));
  if (units) {
    const foldOfUnit = new Int32Array(table.rows).fill(-1);
    for (const row of scored) foldOfUnit[units[row]] = foldOf[row];
    for (const row of fitted) foldOf[row] = foldOfUnit[units[row]];
  }
  return { count, foldOf };
}
