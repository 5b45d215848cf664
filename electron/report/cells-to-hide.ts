import type { Count } from '#shared/results/rests-on';
import { type Equation, solvable } from './solvable';

/** A set of rows whose figures would be published. */
export interface Cell {
  /** Column → level. Cells with the same columns share out the rows of any cell with fewer. */
  by: Record<string, string>;
  rows: number;
  /** It must be hidden for its own sake. */
  small: boolean;
}

/** The parts add up to the whole. That is a cell, or else everyone, whose figures are then taken as known. */
interface Sum {
  whole?: number;
  parts: number[];
}

function sumsOf(cells: Cell[]): Sum[] {
  const columnsOf = ({ by }: Cell): string[] => Object.keys(by).sort();
  const key = (cell: Cell, columns: string[]): string =>
    JSON.stringify(columns.map((column) => [column, cell.by[column]]));
  const indices = new Map(cells.map((cell, index) => [key(cell, columnsOf(cell)), index]));
  const sums = new Map<string, Sum>();
  cells.forEach((cell, index) => {
    const columns = columnsOf(cell);
    if (columns.length === 0) return;
    for (const kept of [[], ...(columns.length > 1 ? columns.map((column) => [column]) : [])]) {
      const whole = indices.get(key(cell, kept));
      if (kept.length > 0 && whole === undefined) continue;
      const name = JSON.stringify([whole, columns]);
      if (!sums.has(name)) sums.set(name, { whole, parts: [] });
      sums.get(name)!.parts.push(index);
    }
  });
  return [...sums.values()];
}

function members({ whole, parts }: Sum): number[] {
  return whole === undefined ? parts : [whole, ...parts];
}

/** The small cells, and enough others that no subtraction among the rest gives a hidden one away. By index. */
export function cellsToHide(cells: Cell[], minCell: number): Set<number> {
  const hidden = new Set(cells.flatMap(({ small }, index) => (small ? [index] : [])));
  if (hidden.size === 0) return hidden;
  const sums = sumsOf(cells);

  const hideSmallest = (candidates: number[]): boolean => {
    const shown = candidates.filter((index) => !hidden.has(index));
    if (shown.length > 0) hidden.add(shown.reduce((a, b) => (cells[b].rows < cells[a].rows ? b : a)));
    return shown.length > 0;
  };
  // One sum gives away a lone hidden member, and the total of its hidden parts, which may be small too.
  const leaks = (sum: Sum): boolean => {
    const unknown = members(sum).filter((index) => hidden.has(index));
    const rows = unknown.reduce((total, index) => total + cells[index].rows, 0);
    return unknown.length === 1 || (rows > 0 && rows < minCell && unknown[0] !== sum.whole);
  };
  const equation = (sum: Sum): Equation =>
    new Map(members(sum).flatMap((index) => (hidden.has(index) ? [[index, index === sum.whole ? -1 : 1]] : [])));
  // Several sums together can give away a cell that no single one does.
  const coverSolvable = (): boolean =>
    solvable(sums.map(equation)).some((index) =>
      hideSmallest(
        sums
          .map(members)
          .filter((all) => all.includes(index))
          .flat(),
      ),
    );

  for (let changed = true; changed;) {
    changed = false;
    for (const sum of sums) while (leaks(sum) && hideSmallest(members(sum).reverse())) changed = true;
    changed ||= coverSolvable();
  }
  return hidden;
}

export function isFew(rows: number | undefined, minCell: number): boolean {
  return rows !== undefined && rows > 0 && rows < minCell;
}

/**
 * The lines that `mustHide`, those with few rows by any of the counts, and enough others that no count of theirs can
 * be had by subtraction. `mustHide` is asked again as the hidden lines grow. A line that has no such count takes no
 * part in that count's sums.
 */
export function linesToHide<Line extends Pick<Cell, 'by'>>(
  lines: Line[],
  counts: Count<Line>[],
  minCell: number,
  mustHide: (line: Line, hidden: Set<Line>) => boolean = () => false,
): Set<Line> {
  const hidden = new Set(lines.filter((line) => counts.some((count) => isFew(count(line), minCell))));
  let before;
  do {
    before = hidden.size;
    for (const line of lines) if (mustHide(line, hidden)) hidden.add(line);
    for (const count of counts) {
      const counted = lines.filter((line) => count(line) !== undefined);
      const cells = counted.map((line) => ({ by: line.by, rows: count(line)!, small: hidden.has(line) }));
      for (const index of cellsToHide(cells, minCell)) hidden.add(counted[index]);
    }
  } while (hidden.size > before);
  return hidden;
}
