import { balancesClasses } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import { randomStream, shuffle } from '../../stats/random';
import { sharedInts } from '../../stats/shared-arrays';
import { useCategories } from '../../data/columns';
import type { Grouping } from '../../data/grouping';
import { countByKey, gatherInts, placesByKey, type Rows } from '../../stats/rows';
import type { Table } from '../../data/table';
import { balancedColumns, type Balancing, patternsOf, type Sample } from '../../calibration/balancing';

export interface Folds {
  count: number;
  /** The fold of each row of the table; −1 for a row that every member may see. */
  foldOf: Int32Array;
}

export interface FoldInput {
  table: Table;
  grouping: Grouping;
  /** Each row's outcome. */
  y: Float64Array;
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

/**
 * Deals shuffled rows round the folds in turn, one threshold's rows after another's and cell by cell, so that folds are
 * equal overall, within every cell, and among the rows behind each threshold.
 */
function foldsAtRandom({ grouping, scored, y }: FoldInput, count: number, analysis: Analysis): Int32Array {
  const { cellOf, cells } = grouping;
  const { patternOf } = patternsOf(grouping, analysis);
  const random = randomStream(analysis.seed, 'folds');
  const shuffled = placesByKey(gatherInts(cellOf, scored), cells.length).map((places) => shuffle(places, random));
  const order = [...cells.keys()].sort((a, b) => patternOf[a] - patternOf[b]).flatMap((cell) => [...shuffled[cell]]);
  // The sort is stable, so each class keeps the order above.
  if (dealsByClass(analysis)) order.sort((a, b) => y[scored[a]] - y[scored[b]]);
  const folds = new Int32Array(scored.length);
  order.forEach((place, dealt) => (folds[place] = dealt % count));
  return folds;
}

/** A surrogate's teacher promises nothing, so its folds need not follow the balance. */
function dealsByClass(analysis: Analysis): boolean {
  return balancesClasses(analysis) && !analysis.surrogate;
}

/** What the dealing of folds reads of the balance. */
export function foldStrata(analysis: Analysis): unknown[] {
  const columns = balancedColumns(analysis);
  return [dealsByClass(analysis), columns.length < analysis.groups.length ? columns : []];
}

/** Whether the rows behind some threshold fall unequally into random folds, as they may in a saved calibration. */
export function hasUnequalFolds({ folds }: Sample, { strata }: Balancing, { method }: Analysis): boolean {
  if (!folds || method.kind !== 'cv+' || !method.folds || method.foldColumn) return false;
  return strata.some(({ members, threshold }) => {
    const sizes = countByKey(folds, members, method.folds as number);
    return threshold < Infinity && Math.max(...sizes) - Math.min(...sizes) > 1;
  });
}

function scoredFolds(input: FoldInput, analysis: Analysis): Int32Array {
  const { table, scored } = input;
  const { method } = analysis;
  if (method.kind !== 'cv+') return scored.map((_, place) => place);
  if (method.foldColumn) return foldsFromColumn(table, method.foldColumn, scored);
  return foldsAtRandom(input, method.folds as number, analysis);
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
