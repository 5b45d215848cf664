import { drawAt } from '../../stats/random';
import { countBelow } from '../../stats/select';
import { sumAt } from '../../stats/summaries';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { allRows } from '../../stats/rows';
import { blend } from './blend';
import { pivoted, refined, snapped, unitEdges, type Edges } from './edges';
import type { Programme } from './programme';
import { StepQueue } from './step-queue';

/** One corner of the objective. */
interface Vertex {
  edges: Edges;
  /** The cell whose threshold each slot pins to a score; FREE where the slot holds its level's β at 0 instead. */
  pinned: Int32Array;
  /** For each cell, its distinct scores below its threshold. If it is pinned, it is to the next one. */
  passed: Int32Array;
  /** For each cell, the rows covered; for a pinned one, a whole number near them. */
  covered: Int32Array;
  /** For each level, its quota less those rows: whole rows exactly, and the fraction apart. */
  owed: Int32Array;
  fractions: Float64Array;
}

const FREE = -1;
/** The new row's quota is cut by this much of a row, which picks the least of several optimal thresholds. */
const LEAN = 1e-7;
/** In rows: far below the lean, and far above rounding. */
const SLACK = 1e-10;
const LEAST_RATE = 1e-8;
/** Beyond this many rows, a balance is counted again from nearer by, to keep its last digits. */
const FAR = 64;
const CELLS_PER_LEVEL = 8;
const USUAL_PIVOTS_PER_LEVEL = 50;
const MOST_PIVOTS_PER_LEVEL = 5000;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * The dual simplex with long steps (Barrodale and Roberts 1973), over cells rather than rows, so that a pivot costs
 * the cells and the scores that it passes. Every pattern starts from the optimum with no new row, a few pivots away.
 */
export class Simplex {
  private readonly start: Vertex;
  /** The cells, by how near the start lies to one of their scores. */
  private readonly nearestFirst: Int32Array;
  private readonly queue: StepQueue;
  private readonly rates: Float64Array;

  constructor(
    private readonly programme: Programme,
    private readonly runtime: Runtime,
  ) {
    const { cells, levelCount, quotas } = programme;
    this.queue = new StepQueue(cells.length);
    this.rates = new Float64Array(cells.length);
    this.start = {
      edges: unitEdges(levelCount),
      pinned: new Int32Array(levelCount).fill(FREE),
      passed: Int32Array.from(cells, ({ bends }) => countBelow(bends, 0)),
      covered: new Int32Array(cells.length),
      owed: Int32Array.from(quotas, ({ whole }) => whole),
      fractions: Float64Array.from(quotas, ({ fraction }) => fraction),
    };
    cells.forEach((_, cell) => this.moveTo(this.start, cell, this.start.passed[cell]));
    const everyCell = allRows(cells.length);
    this.solve(this.start, everyCell);
    const beta = this.coefficients(this.start);
    const room = cells.map((_, cell) =>
      this.start.pinned.includes(cell) ? -Infinity : this.room(this.start, cell, beta),
    );
    this.nearestFirst = everyCell.sort((a, b) => room[a] - room[b] || a - b);
  }

  /**
   * The threshold of the pattern with these levels. One new row moves β little, so only the cells nearest to a score
   * take part; if another then proves to have passed one, more do.
   */
  threshold(levels: Int32Array): number {
    const { cells, levelCount } = this.programme;
    for (let count = CELLS_PER_LEVEL * levelCount; ; count *= 3) {
      const vertex = this.startWithNewRow(levels);
      if (!this.solve(vertex, this.nearestFirst.subarray(0, count))) {
        if (count >= cells.length) return Infinity;
      } else if (this.passesNoScore(vertex, this.nearestFirst.subarray(count))) {
        return blend(
          vertex.edges.map((edge) => snapped(sumAt(edge, levels))),
          Array.from(vertex.pinned, (cell) => (cell === FREE ? 0 : cells[cell].scores[vertex.passed[cell]])),
        );
      }
    }
  }

  private startWithNewRow(levels: Int32Array): Vertex {
    const { quotas, quotasWithNewRow } = this.programme;
    const { edges, pinned, passed, covered, owed, fractions } = this.start;
    const vertex = {
      edges,
      pinned: pinned.slice(),
      passed: passed.slice(),
      covered: covered.slice(),
      owed: owed.slice(),
      fractions: fractions.slice(),
    };
    for (const level of levels) {
      vertex.owed[level] += quotasWithNewRow[level].whole - quotas[level].whole;
      vertex.fractions[level] = quotasWithNewRow[level].fraction - LEAN;
    }
    return vertex;
  }

  /** From the cell's threshold to the nearer of the scores that it should lie between; negative if it doesn't. */
  private room({ passed }: Vertex, cell: number, beta: Float64Array): number {
    const { bends, levels } = this.programme.cells[cell];
    const threshold = sumAt(beta, levels);
    const next = passed[cell];
    const down = next > 0 ? threshold - bends[next - 1] : Infinity;
    return next < bends.length ? Math.min(down, bends[next] - threshold) : down;
  }

  private passesNoScore(vertex: Vertex, cells: Int32Array): boolean {
    if (cells.length === 0) return true;
    const beta = this.coefficients(vertex);
    for (let i = 0; i < cells.length; i++) if (this.room(vertex, cells[i], beta) < 0) return false;
    return true;
  }

  /** Moves the vertex to the optimum, minding the scores of the `active` cells. False if there is none: some quota can't be met. */
  private solve(vertex: Vertex, active: Int32Array): boolean {
    const { levelCount } = this.programme;
    for (let pivots = 0; pivots < MOST_PIVOTS_PER_LEVEL * levelCount; pivots++) {
      stopIfCancelled(this.runtime);
      const excesses = this.excesses(vertex);
      // The steepest edge; or, should rounding ever make that go in circles, any edge that descends.
      const circling = pivots > USUAL_PIVOTS_PER_LEVEL * levelCount;
      const merits = excesses.map((excess, slot) => {
        if (Math.abs(excess) <= SLACK) return -1;
        return circling ? drawAt(pivots * levelCount, slot) : excess ** 2 / dot(vertex.edges[slot], vertex.edges[slot]);
      });
      const slot = merits.indexOf(Math.max(...merits));
      if (merits[slot] < 0) return true;
      if (!this.descend(vertex, slot, excesses[slot], active)) return false;
    }
    throw new Error('The overlapping simplex did not converge.');
  }

  /** For each slot, the rows that the quotas ask of it beyond those tied at its score: negative if fewer. */
  private excesses(vertex: Vertex): number[] {
    const balances = (): number[] => {
      const shortfalls = vertex.fractions.map((fraction, level) => fraction + vertex.owed[level]);
      return vertex.edges.map((edge) => dot(edge, shortfalls));
    };
    let asked = balances();
    if (asked.some((rows) => Math.abs(rows) > FAR)) {
      vertex.pinned.forEach((cell, slot) => {
        if (cell === FREE) return;
        const [least, most] = this.tiedRange(vertex, cell);
        this.cover(vertex, cell, Math.max(least, Math.min(most, Math.round(asked[slot]))));
      });
      asked = balances();
    }
    return asked.map((rows, slot) => {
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
    for (let j = 0; j < levels.length; j++) vertex.owed[levels[j]] -= moreRows;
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
      const bend = this.programme.cells[pinned[slot]].bends[passed[pinned[slot]]];
      const edge = edges[slot];
      for (let level = 0; level < beta.length; level++) beta[level] += bend * edge[level];
    }
    return beta;
  }

  private queueNextBend(vertex: Vertex, cell: number, beta: Float64Array): void {
    const { bends, levels } = this.programme.cells[cell];
    const rate = this.rates[cell];
    const next = vertex.passed[cell] - (rate < 0 ? 1 : 0);
    if (next >= 0 && next < bends.length) this.queue.push(cell, (bends[next] - sumAt(beta, levels)) / rate);
  }

  /** Follows the slot's edge while the objective falls, and pins the cell at whose score it stops. False if none. */
  private descend(vertex: Vertex, slot: number, excess: number, active: Int32Array): boolean {
    const { queue, rates } = this;
    const { cells } = this.programme;
    const beta = this.coefficients(vertex);
    const leaving = vertex.pinned[slot];
    if (leaving !== FREE) this.moveTo(vertex, leaving, vertex.passed[leaving] + (excess > 0 ? 1 : 0));

    const basis = Array.from(vertex.pinned, (cell) => (cell === FREE ? undefined : cells[cell].levels));
    const edge = refined(vertex.edges, slot, basis);
    const direction = Math.sign(excess);
    queue.size = 0;
    for (let i = 0; i < active.length; i++) {
      const cell = active[i];
      rates[cell] = direction * sumAt(edge, cells[cell].levels);
      if (Math.abs(rates[cell]) > LEAST_RATE) this.queueNextBend(vertex, cell, beta);
    }

    for (let slope = Math.abs(excess); queue.size > 0;) {
      const cell = queue.pop();
      const rising = rates[cell] > 0;
      slope -= Math.abs(rates[cell]) * this.moveTo(vertex, cell, vertex.passed[cell] + (rising ? 1 : -1));
      if (slope > SLACK) {
        this.queueNextBend(vertex, cell, beta);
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
