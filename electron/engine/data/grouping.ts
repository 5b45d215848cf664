import type { GroupSpec } from '#shared/analysis/schema';
import { LIMITS } from '#shared/limits';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import type { GroupName, GroupPair } from '#shared/results/group-key';
import { groupName, MISSING_LEVEL } from '#shared/wording/cohort';
import { countByKey } from '../stats/rows';
import { sharedInts } from '../stats/shared-arrays';
import { mergedName, requireMerged, unmergedLevels } from './group-levels';
import type { CategoryColumn, Table } from './table';

/** The levels and cells met so far. A later table adds to the ends of the lists, so no number changes its meaning. */
export interface GroupIndex {
  columns: { name: string; levels: string[] }[];
  /** Each cell's level in each column. With no group columns there is one cell, of no levels. */
  cells: number[][];
}

export interface Grouping extends GroupIndex {
  /** Each row's cell; −1 for a row that was filtered out. */
  cellOf: Int32Array;
}

/** The known levels, then those that occur in kept rows; and the level of each code + 1, so 0 is the missing value. */
function levelsOf(
  column: CategoryColumn,
  spec: GroupSpec,
  kept: Uint8Array,
  known: string[],
): { levels: string[]; ofCode: Int32Array } {
  const occurs = new Uint8Array(column.levels.length + 1);
  for (let row = 0; row < kept.length; row++) if (kept[row]) occurs[column.codes[row] + 1] = 1;
  const levels = [...known];
  const places = new Map(known.map((level, place) => [foldLabel(level), place]));
  const ofCode = new Int32Array(occurs.length);
  const nameOf = mergedName(spec);
  const add = (slot: number, level: string): void => {
    if (!occurs[slot]) return;
    const label = nameOf(level);
    const folded = foldLabel(label);
    if (!places.has(folded)) places.set(folded, levels.push(label) - 1);
    if (levels.length > LIMITS.groupCells) {
      refuse('too-many-groups', { of: column.name }, { key: 'groups', column: column.name });
    }
    ofCode[slot] = places.get(folded) as number;
  };
  column.levels.forEach((label, code) => add(code + 1, label));
  add(0, MISSING_LEVEL);
  return { levels, ofCode };
}

/** Splits each cell by one more column, keeping the combinations that occur, in order. Rewrites `cellOf`. */
function refine(
  cells: number[][],
  cellOf: Int32Array,
  codes: Int32Array,
  ofCode: Int32Array,
  width: number,
): number[][] {
  const refined = new Int32Array(cells.length * width);
  for (let row = 0; row < cellOf.length; row++) {
    if (cellOf[row] < 0) continue;
    cellOf[row] = cellOf[row] * width + ofCode[codes[row] + 1];
    refined[cellOf[row]] = 1;
  }
  const found: number[][] = [];
  refined.forEach((occurs, pair) => {
    if (occurs) refined[pair] = found.push([...cells[Math.floor(pair / width)], pair % width]) - 1;
    if (found.length > LIMITS.groupCells) refuse('too-many-groups', {}, { key: 'groups' });
  });
  for (let row = 0; row < cellOf.length; row++) if (cellOf[row] >= 0) cellOf[row] = refined[cellOf[row]];
  return found;
}

/** Renumbers a table's own cells as the known ones, adding those that are new. Rewrites `cellOf`. */
function mergeCells(known: number[][], own: number[][], cellOf: Int32Array): number[][] {
  const cells = [...known];
  const places = new Map(known.map((levels, cell) => [levels.join(), cell]));
  const renumbered = own.map((levels) => places.get(levels.join()) ?? cells.push(levels) - 1);
  for (let row = 0; row < cellOf.length; row++) if (cellOf[row] >= 0) cellOf[row] = renumbered[cellOf[row]];
  return cells;
}

export function assignGroups(table: Table, specs: GroupSpec[], kept: Uint8Array, known?: GroupIndex): Grouping {
  const cellOf = sharedInts(table.rows);
  for (let row = 0; row < table.rows; row++) cellOf[row] = kept[row] - 1;
  let cells: number[][] = [[]];
  const columns = specs.map((spec, index) => {
    const column = unmergedLevels(table, spec);
    // A later table may well lack a small level.
    if (!known) requireMerged(table, column, spec);
    const { levels, ofCode } = levelsOf(column, spec, kept, known?.columns[index].levels ?? []);
    cells = refine(cells, cellOf, column.codes, ofCode, levels.length);
    return { name: spec.column, levels };
  });
  return { columns, cellOf, cells: known ? mergeCells(known.cells, cells, cellOf) : cells };
}

/** Column and level, for each column of a cell or for those chosen. */
export function cellPairs(index: GroupIndex, cell: number, chosen?: number[]): GroupPair[] {
  const pairs = index.columns.map(({ name, levels }, c): GroupPair => [name, levels[index.cells[cell][c]]]);
  return chosen ? chosen.map((column) => pairs[column]) : pairs;
}

/** Every level that some cell has, column by column, with those cells. */
export function levelsWithCells(index: GroupIndex): { column: number; pair: GroupPair; cells: number[] }[] {
  return index.columns.flatMap(({ name, levels }, column) => {
    const found = levels.map((level) => ({ column, pair: [name, level] as GroupPair, cells: [] as number[] }));
    index.cells.forEach((cellLevels, cell) => found[cellLevels[column]].cells.push(cell));
    return found;
  });
}

/** The sum of a count over some cells. */
export function totalOver(cells: number[], perCell: ArrayLike<number>): number {
  return cells.reduce((sum, cell) => sum + perCell[cell], 0);
}

/** How many of the rows each cell holds. */
export function countByCell({ cells, cellOf }: Grouping, rows: ArrayLike<number>): Int32Array {
  return countByKey(cellOf, rows, cells.length);
}

/** Everyone, then each level, with the cells that make it up. */
export function everyoneAndLevels(index: GroupIndex): { name: GroupName; cells: number[] }[] {
  const levels = levelsWithCells(index).map(({ pair, cells }) => ({ name: groupName([pair]), cells }));
  return [{ name: groupName([]), cells: index.cells.map((_, cell) => cell) }, ...levels];
}
