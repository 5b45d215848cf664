import { drawAt } from '../../stats/random';
import { countAtMost } from '../../stats/select';
import { sumAt } from '../../stats/summaries';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { allRows, gather } from '../../stats/rows';
import { LineSearch } from './line-search';
import type { Programme } from './programme';
import { FREE, Vertex } from './vertex';

/** In rows: far below the cut in the new row's quotas, and far above rounding error. */
const TOLERANCE = 1e-10;
/** How many cells, for each level, take part in the first try at a threshold. */
const CELLS_PER_LEVEL = 4;
/** About how many pivots, for each level, the solution with no new row takes. Only the progress shown rests on it. */
const LIKELY_PIVOTS_PER_LEVEL = 4;
const USUAL_PIVOTS_PER_LEVEL = 50;
const MOST_PIVOTS_PER_LEVEL = 5000;
/** A cell in a line search takes about as long as this many entries of an edge. */
const WORK_PER_CELL = 10;

/**
 * The dual simplex with long steps (Barrodale and Roberts 1973). It works on cells, not rows, so a pivot's cost is the
 * number of cells plus the scores that it passes. The programme is solved once with no new row, and each pattern starts
 * from that optimum, which is a few pivots from its own.
 */
export class Simplex {
  private readonly vertex: Vertex;
  private readonly startBeta: Float64Array;
  /** The cells, ordered by how near their threshold at the start is to one of their scores; and those distances. */
  private readonly nearestFirst: Int32Array;
  private readonly startMargins: Float64Array;
  private readonly search: LineSearch;
  private readonly edge: Float64Array;
  private cellsSearched = 0;

  constructor(
    private readonly programme: Programme,
    private readonly runtime: Runtime,
  ) {
    const { cells, levelCount } = programme;
    this.edge = new Float64Array(levelCount);
    this.vertex = new Vertex(programme);
    this.search = new LineSearch(programme, this.vertex);
    const everyCell = allRows(cells.length);
    this.solve(everyCell, (pivots) =>
      runtime.progress('Preparing overlapping groups', Math.min(0.95, pivots / LIKELY_PIVOTS_PER_LEVEL / levelCount)),
    );
    this.vertex.keep();
    this.startBeta = this.vertex.beta.slice();
    const margins = Float64Array.from(everyCell, (cell) => this.margin(cell));
    for (const cell of this.vertex.pinned) if (cell !== FREE) margins[cell] = -Infinity;
    this.nearestFirst = everyCell.sort((a, b) => margins[a] - margins[b] || a - b);
    this.startMargins = gather(margins, this.nearestFirst);
  }

  /** A count of the steps taken so far. Time is about proportional to it, and it is the same on every machine. */
  get work(): number {
    return this.vertex.entriesRead + WORK_PER_CELL * this.cellsSearched;
  }

  /**
   * The threshold of the pattern with these levels. One new row moves β little, so only the cells nearest to a score
   * take part. If the solution moves another cell past one of its scores, it is solved again with more cells.
   */
  threshold(levels: Int32Array): number {
    const { cells, levelCount } = this.programme;
    for (let count = CELLS_PER_LEVEL * levelCount; ; count *= 3) {
      this.vertex.restartWithNewRow(levels);
      if (!this.solve(this.nearestFirst.subarray(0, count))) {
        if (count >= cells.length) return Infinity;
      } else if (this.passesNoScore(count, levels.length)) {
        return this.vertex.thresholdOf(levels);
      }
    }
  }

  /**
   * The distance from a cell's threshold to the nearer of the two scores that it should lie between; negative if
   * outside them.
   */
  private margin(cell: number): number {
    const { beta, bounds } = this.vertex;
    const threshold = sumAt(beta, this.programme.cells[cell].levels);
    return Math.min(threshold - bounds[2 * cell], bounds[2 * cell + 1] - threshold);
  }

  /** Checks the cells after the `first` nearest, as far as any threshold can have moved. */
  private passesNoScore(first: number, columns: number): boolean {
    const { beta } = this.vertex;
    let furthest = 0;
    for (let level = 0; level < beta.length; level++)
      furthest = Math.max(furthest, Math.abs(beta[level] - this.startBeta[level]));
    const end = countAtMost(this.startMargins, columns * furthest);
    this.cellsSearched += Math.max(0, end - first);
    for (let i = first; i < end; i++) if (this.margin(this.nearestFirst[i]) < 0) return false;
    return true;
  }

  /** Moves the vertex to the optimum, using the breakpoints of the `active` cells. False if some quota can't be met. */
  private solve(active: Int32Array, onPivot?: (pivots: number) => void): boolean {
    for (let pivots = 0; pivots < MOST_PIVOTS_PER_LEVEL * this.programme.levelCount; pivots++) {
      stopIfCancelled(this.runtime);
      onPivot?.(pivots);
      this.vertex.update();
      const slot = this.leavingSlot(pivots);
      if (slot < 0) return true;
      if (!this.descend(slot, active)) return false;
    }
    throw new Error('The overlapping simplex did not converge.');
  }

  /** The slot of the steepest edge; −1 at the optimum. If rounding ever makes that cycle, a random edge that descends. */
  private leavingSlot(pivots: number): number {
    const { vertex } = this;
    const { levelCount } = this.programme;
    const cycling = pivots > USUAL_PIVOTS_PER_LEVEL * levelCount;
    let best = -1;
    let highest = -1;
    for (let slot = 0; slot < levelCount; slot++) {
      const infeasibility = vertex.infeasibility(slot);
      if (Math.abs(infeasibility) <= TOLERANCE) continue;
      const priority = cycling
        ? drawAt(pivots * levelCount, slot)
        : (infeasibility * infeasibility) / vertex.lengths[slot];
      if (priority <= highest) continue;
      best = slot;
      highest = priority;
    }
    return best;
  }

  /**
   * The line search: follows the slot's edge while the objective falls, and pins the cell at whose score it stops.
   * False if it falls without end.
   */
  private descend(slot: number, active: Int32Array): boolean {
    const { vertex, search, edge } = this;
    const infeasibility = vertex.infeasibility(slot);
    const leaving = vertex.pinned[slot];
    if (leaving !== FREE) vertex.moveTo(leaving, vertex.passed[leaving] + (infeasibility > 0 ? 1 : 0));

    vertex.readEdge(slot, edge);
    if (infeasibility < 0) for (let level = 0; level < edge.length; level++) edge[level] *= -1;
    this.cellsSearched += active.length;
    let slope = Math.abs(infeasibility);
    for (let cell = search.first(edge, active); cell >= 0; cell = search.next(cell)) {
      const rate = search.rates[cell];
      const breakpoint = vertex.passed[cell] - (rate > 0 ? 0 : 1);
      slope -= Math.abs(rate) * vertex.rowsAt(cell, breakpoint);
      if (slope <= TOLERANCE) {
        vertex.pin(slot, cell, breakpoint, edge);
        return true;
      }
      vertex.moveTo(cell, breakpoint + (rate > 0 ? 1 : 0));
    }
    return false;
  }
}
