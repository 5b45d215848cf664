import FlatQueue from 'flatqueue';
import { drawAt } from '../../stats/random';
import { countBelow } from '../../stats/select';
import { sumAt } from '../../stats/summaries';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { allRows } from '../../stats/rows';
import { pivoted, refined, snapped, unitEdges, type Edges } from './edges';
import type { Programme } from './programme';
import { weightedSum } from './weighted-sum';

/** A vertex of the piecewise linear objective: a basic solution. The basis has one slot for each level. */
interface Vertex {
  edges: Edges;
  /**
   * The cell in each slot, whose threshold equals one of its scores; FREE where the slot holds its level's β at 0
   * instead.
   */
  pinned: Int32Array;
  /**
   * For each cell, how many of its distinct scores are below its threshold. A pinned cell's threshold is the next
   * score.
   */
  passed: Int32Array;
  /**
   * For each cell, how many rows are covered. A pinned cell's count is fractional, and this is a whole number near it.
   */
  covered: Int32Array;
  /** For each level, its quota less the covered rows: the whole part here, and the rest in `fractions`. */
  remaining: Int32Array;
  fractions: Float64Array;
}

const FREE = -1;
/**
 * The quotas of the new row's levels are cut by this much of a row, which picks the least of several optimal
 * thresholds.
 */
const QUOTA_CUT = 1e-7;
/** In rows: far below QUOTA_CUT, and far above rounding error. */
const TOLERANCE = 1e-10;
const LEAST_RATE = 1e-8;
/**
 * A slot that needs more rows than this has its whole rows moved into `covered`, so that its fraction keeps its
 * precision.
 */
const RECOUNT_BEYOND = 64;
/** How many cells, for each level, take part in the first try at a threshold. */
const CELLS_PER_LEVEL = 8;
const USUAL_PIVOTS_PER_LEVEL = 50;
const MOST_PIVOTS_PER_LEVEL = 5000;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * The dual simplex with long steps (Barrodale and Roberts 1973). It works on cells, not rows, so a pivot's cost is the
 * number of cells plus the scores that it passes. The programme is solved once with no new row, and each pattern starts
 * from that optimum, which is a few pivots from its own.
 */
export class Simplex {
  private readonly start: Vertex;
  /** The cells, ordered by how near their threshold at the start is to one of their scores. */
  private readonly nearestFirst: Int32Array;
  /** Cells, by the length of the step at which each meets its next breakpoint. */
  private readonly queue: FlatQueue;
  /** How fast each cell's threshold changes along the current edge. */
  private readonly rates: Float64Array;

  constructor(
    private readonly programme: Programme,
    private readonly runtime: Runtime,
  ) {
    const { cells, levelCount, quotas } = programme;
    this.queue = new FlatQueue(cells.length, Float64Array, Int32Array);
    this.rates = new Float64Array(cells.length);
    this.start = {
      edges: unitEdges(levelCount),
      pinned: new Int32Array(levelCount).fill(FREE),
      passed: Int32Array.from(cells, ({ breakpoints }) => countBelow(breakpoints, 0)),
      covered: new Int32Array(cells.length),
      remaining: Int32Array.from(quotas, ({ whole }) => whole),
      fractions: Float64Array.from(quotas, ({ fraction }) => fraction),
    };
    cells.forEach((_, cell) => this.moveTo(this.start, cell, this.start.passed[cell]));
    const everyCell = allRows(cells.length);
    this.solve(this.start, everyCell);
    const beta = this.coefficients(this.start);
    const margin = cells.map((_, cell) =>
      this.start.pinned.includes(cell) ? -Infinity : this.margin(this.start, cell, beta),
    );
    this.nearestFirst = everyCell.sort((a, b) => margin[a] - margin[b] || a - b);
  }

  /**
   * The threshold of the pattern with these levels. One new row moves β little, so only the cells nearest to a score
   * take part. If the solution moves another cell past one of its scores, it is solved again with more cells.
   */
  threshold(levels: Int32Array): number {
    const { cells, levelCount } = this.programme;
    for (let count = CELLS_PER_LEVEL * levelCount; ; count *= 3) {
      const vertex = this.startWithNewRow(levels);
      if (!this.solve(vertex, this.nearestFirst.subarray(0, count))) {
        if (count >= cells.length) return Infinity;
      } else if (this.passesNoScore(vertex, this.nearestFirst.subarray(count))) {
        return weightedSum(
          vertex.edges.map((edge) => snapped(sumAt(edge, levels))),
          Array.from(vertex.pinned, (cell) => (cell === FREE ? 0 : cells[cell].scores[vertex.passed[cell]])),
        );
      }
    }
  }

  private startWithNewRow(levels: Int32Array): Vertex {
    const { quotas, quotasWithNewRow } = this.programme;
    const { edges, pinned, passed, covered, remaining, fractions } = this.start;
    const vertex = {
      edges,
      pinned: pinned.slice(),
      passed: passed.slice(),
      covered: covered.slice(),
      remaining: remaining.slice(),
      fractions: fractions.slice(),
    };
    for (const level of levels) {
      vertex.remaining[level] += quotasWithNewRow[level].whole - quotas[level].whole;
      vertex.fractions[level] = quotasWithNewRow[level].fraction - QUOTA_CUT;
    }
    return vertex;
  }

  /**
   * The distance from a cell's threshold to the nearer of the two scores that it should lie between; negative if
   * outside them.
   */
  private margin({ passed }: Vertex, cell: number, beta: Float64Array): number {
    const { breakpoints, levels } = this.programme.cells[cell];
    const threshold = sumAt(beta, levels);
    const next = passed[cell];
    const down = next > 0 ? threshold - breakpoints[next - 1] : Infinity;
    return next < breakpoints.length ? Math.min(down, breakpoints[next] - threshold) : down;
  }

  private passesNoScore(vertex: Vertex, cells: Int32Array): boolean {
    if (cells.length === 0) return true;
    const beta = this.coefficients(vertex);
    for (let i = 0; i < cells.length; i++) if (this.margin(vertex, cells[i], beta) < 0) return false;
    return true;
  }

  /** Moves the vertex to the optimum, using the breakpoints of the `active` cells. False if some quota can't be met. */
  private solve(vertex: Vertex, active: Int32Array): boolean {
    const { levelCount } = this.programme;
    for (let pivots = 0; pivots < MOST_PIVOTS_PER_LEVEL * levelCount; pivots++) {
      stopIfCancelled(this.runtime);
      const infeasibilities = this.infeasibilities(vertex);
      // Take the steepest edge. If rounding ever makes that cycle, take a random edge that descends.
      const cycling = pivots > USUAL_PIVOTS_PER_LEVEL * levelCount;
      const priorities = infeasibilities.map((infeasibility, slot) => {
        if (Math.abs(infeasibility) <= TOLERANCE) return -1;
        return cycling
          ? drawAt(pivots * levelCount, slot)
          : infeasibility ** 2 / dot(vertex.edges[slot], vertex.edges[slot]);
      });
      const slot = priorities.indexOf(Math.max(...priorities));
      if (priorities[slot] < 0) return true;
      if (!this.descend(vertex, slot, infeasibilities[slot], active)) return false;
    }
    throw new Error('The overlapping simplex did not converge.');
  }

  /**
   * For each slot, how far the rows that the quotas need from its cell lie outside `tiedRange`. All are 0 at the
   * optimum.
   */
  private infeasibilities(vertex: Vertex): number[] {
    const rowsNeeded = (): number[] => {
      const shortfalls = vertex.fractions.map((fraction, level) => fraction + vertex.remaining[level]);
      return vertex.edges.map((edge) => dot(edge, shortfalls));
    };
    let needed = rowsNeeded();
    if (needed.some((rows) => Math.abs(rows) > RECOUNT_BEYOND)) {
      vertex.pinned.forEach((cell, slot) => {
        if (cell === FREE) return;
        const [least, most] = this.tiedRange(vertex, cell);
        this.cover(vertex, cell, Math.max(least, Math.min(most, Math.round(needed[slot]))));
      });
      needed = rowsNeeded();
    }
    return needed.map((rows, slot) => {
      const cell = vertex.pinned[slot];
      const [least, most] = cell === FREE ? [0, 0] : this.tiedRange(vertex, cell);
      return Math.max(0, rows - most) + Math.min(0, rows - least);
    });
  }

  /** How far a pinned cell's covered rows can change without its threshold moving. */
  private tiedRange({ passed, covered }: Vertex, cell: number): [least: number, most: number] {
    const { below } = this.programme.cells[cell];
    return [below[passed[cell]] - covered[cell], below[passed[cell] + 1] - covered[cell]];
  }

  private cover(vertex: Vertex, cell: number, moreRows: number): void {
    const { levels } = this.programme.cells[cell];
    vertex.covered[cell] += moreRows;
    for (let j = 0; j < levels.length; j++) vertex.remaining[levels[j]] -= moreRows;
  }

  /** Puts the cell's threshold past that many of its scores, and returns the number of rows that changed sides. */
  private moveTo(vertex: Vertex, cell: number, passed: number): number {
    const moreRows = this.programme.cells[cell].below[passed] - vertex.covered[cell];
    vertex.passed[cell] = passed;
    this.cover(vertex, cell, moreRows);
    return Math.abs(moreRows);
  }

  private coefficients({ edges, pinned, passed }: Vertex): Float64Array {
    const beta = new Float64Array(edges.length);
    for (let slot = 0; slot < edges.length; slot++) {
      if (pinned[slot] === FREE) continue;
      const breakpoint = this.programme.cells[pinned[slot]].breakpoints[passed[pinned[slot]]];
      const edge = edges[slot];
      for (let level = 0; level < beta.length; level++) beta[level] += breakpoint * edge[level];
    }
    return beta;
  }

  private queueNextBreakpoint(vertex: Vertex, cell: number, beta: Float64Array): void {
    const { breakpoints, levels } = this.programme.cells[cell];
    const rate = this.rates[cell];
    const next = vertex.passed[cell] - (rate < 0 ? 1 : 0);
    if (next >= 0 && next < breakpoints.length) this.queue.push(cell, (breakpoints[next] - sumAt(beta, levels)) / rate);
  }

  /**
   * The line search: follows the slot's edge while the objective falls, and pins the cell at whose score it stops.
   * False if it falls without end.
   */
  private descend(vertex: Vertex, slot: number, infeasibility: number, active: Int32Array): boolean {
    const { queue, rates } = this;
    const { cells } = this.programme;
    const beta = this.coefficients(vertex);
    const leaving = vertex.pinned[slot];
    if (leaving !== FREE) this.moveTo(vertex, leaving, vertex.passed[leaving] + (infeasibility > 0 ? 1 : 0));

    const basis = Array.from(vertex.pinned, (cell) => (cell === FREE ? undefined : cells[cell].levels));
    const edge = refined(vertex.edges, slot, basis);
    const direction = Math.sign(infeasibility);
    queue.clear();
    for (let i = 0; i < active.length; i++) {
      const cell = active[i];
      rates[cell] = direction * sumAt(edge, cells[cell].levels);
      if (Math.abs(rates[cell]) > LEAST_RATE) this.queueNextBreakpoint(vertex, cell, beta);
    }

    for (let slope = Math.abs(infeasibility); queue.length > 0;) {
      const cell = queue.pop()!;
      const rising = rates[cell] > 0;
      slope -= Math.abs(rates[cell]) * this.moveTo(vertex, cell, vertex.passed[cell] + (rising ? 1 : -1));
      if (slope > TOLERANCE) {
        this.queueNextBreakpoint(vertex, cell, beta);
        continue;
      }
      if (rising) vertex.passed[cell]--;
      vertex.pinned[slot] = cell;
      if (cell !== leaving) vertex.edges = pivoted(vertex.edges.with(slot, edge), slot, cells[cell].levels);
      return true;
    }
    return false;
  }
}
