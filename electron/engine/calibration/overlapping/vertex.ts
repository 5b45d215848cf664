import { countBelow } from '../../stats/select';
import { sumAt } from '../../stats/summaries';
import { addMultiple, Edges, snapped } from './edges';
import type { Programme } from './programme';
import { weightedSum } from './weighted-sum';

export const FREE = -1;
/**
 * The quotas of the new row's levels are cut by this much of a row, which picks the least of several optimal
 * thresholds.
 */
const QUOTA_CUT = 1e-7;
/**
 * A slot that needs more rows than this has its whole rows moved into `covered`, so that its fraction keeps its
 * precision.
 */
const RECOUNT_BEYOND = 64;
/** A pinned threshold may be off its breakpoint by this share of the coefficients that sum to it: a few roundings. */
const DRIFT = 1e-15;

/**
 * A vertex of the piecewise linear objective: a basic solution. The basis has one slot for each level. A pivot touches
 * few slots, so what is known of each is worked out again only when it has gone stale.
 */
export class Vertex {
  readonly edges: Edges;
  /** Each level's coefficient. */
  readonly beta: Float64Array;
  /** The cell in each slot, whose threshold equals one of its scores; FREE where the level's β is held at 0 instead. */
  readonly pinned: Int32Array;
  /** For each cell, how many of its distinct scores are below its threshold. A pinned cell's threshold is the next. */
  readonly passed: Int32Array;
  /** For each cell, the breakpoint below its threshold and then the one above. */
  readonly bounds: Float64Array;
  /** The squared length of each slot's edge. */
  readonly lengths: Float64Array;
  /** How many entries of edges have been read to bring slots up to date. */
  entriesRead = 0;
  /** For each cell, how many rows are covered. A pinned cell's count is fractional, and this is a whole number near it. */
  private readonly covered: Int32Array;
  /** For each level, its quota less the covered rows: the whole part here, and the rest in `fractions`. */
  private readonly remaining: Int32Array;
  private readonly fractions: Float64Array;
  /** For each slot, how many more of its cell's rows the quotas need. */
  private readonly needed: Float64Array;
  /** The levels of each slot's cell. */
  private basis: (Int32Array | undefined)[];
  /** 1 where a slot's `needed` and `lengths` are out of date. */
  private readonly stale: Uint8Array;
  /** Sets of levels whose `remaining` have changed, all by the same amount, since slots were brought up to date. */
  private readonly moved = new Set<Int32Array>();
  private readonly shortfalls: Float64Array;
  /** Each array over levels or slots, and its copy from `keep`. */
  private kept: [own: Int32Array | Float64Array, copy: Int32Array | Float64Array][] = [];
  private keptBasis: (Int32Array | undefined)[] = [];
  /** Once `keep` was called: each cell that has changed since, with what it had then. */
  private changed?: Map<number, [passed: number, covered: number]>;

  /** Starts at β = 0. */
  constructor(private readonly programme: Programme) {
    const { cells, levelCount, quotas } = programme;
    this.edges = new Edges(levelCount);
    this.beta = new Float64Array(levelCount);
    this.pinned = new Int32Array(levelCount).fill(FREE);
    this.passed = new Int32Array(cells.length);
    this.bounds = new Float64Array(2 * cells.length);
    this.lengths = new Float64Array(levelCount);
    this.covered = new Int32Array(cells.length);
    this.remaining = Int32Array.from(quotas, ({ whole }) => whole);
    this.fractions = Float64Array.from(quotas, ({ fraction }) => fraction);
    this.needed = new Float64Array(levelCount);
    this.basis = quotas.map(() => undefined);
    this.stale = new Uint8Array(levelCount).fill(1);
    this.shortfalls = new Float64Array(levelCount);
    cells.forEach(({ breakpoints }, cell) => this.moveTo(cell, countBelow(breakpoints, 0)));
  }

  /** Makes this the vertex that `restartWithNewRow` goes back to. */
  keep(): void {
    this.refresh();
    this.edges.keep();
    const { beta, pinned, lengths, remaining, fractions, needed } = this;
    this.kept = [beta, pinned, lengths, remaining, fractions, needed].map((own) => [own, own.slice()]);
    this.keptBasis = this.basis.slice();
    this.changed = new Map();
  }

  restartWithNewRow(levels: Int32Array): void {
    const { quotas, quotasWithNewRow } = this.programme;
    this.edges.restore();
    for (const [own, copy] of this.kept) own.set(copy);
    this.basis = this.keptBasis.slice();
    this.changed?.forEach(([passed, covered], cell) => {
      this.setPassed(cell, passed);
      this.covered[cell] = covered;
    });
    this.changed?.clear();
    this.stale.fill(0);
    this.moved.clear();
    for (const level of levels) {
      this.remaining[level] += quotasWithNewRow[level].whole - quotas[level].whole;
      this.fractions[level] = quotasWithNewRow[level].fraction - QUOTA_CUT;
      this.moved.add(Int32Array.of(level));
    }
  }

  /** Brings every slot up to date, as `infeasibility` and `lengths` require. */
  update(): void {
    this.refresh();
    let most = 0;
    for (let slot = 0; slot < this.needed.length; slot++) most = Math.max(most, Math.abs(this.needed[slot]));
    if (most <= RECOUNT_BEYOND) return;
    this.pinned.forEach((cell, slot) => {
      if (cell !== FREE) this.cover(cell, this.withinTies(cell, Math.round(this.needed[slot])));
    });
    this.refresh();
  }

  /** How far the rows that the quotas need from a slot's cell lie beyond what it can give. All are 0 at the optimum. */
  infeasibility(slot: number): number {
    const cell = this.pinned[slot];
    return this.needed[slot] - (cell === FREE ? 0 : this.withinTies(cell, this.needed[slot]));
  }

  /** How many of the cell's rows have the score at this breakpoint. */
  rowsAt(cell: number, breakpoint: number): number {
    const { below } = this.programme.cells[cell];
    return below[breakpoint + 1] - below[breakpoint];
  }

  /** Puts the cell's threshold past that many of its scores. */
  moveTo(cell: number, passed: number): void {
    this.cover(cell, this.programme.cells[cell].below[passed] - this.covered[cell]);
    this.setPassed(cell, passed);
  }

  /** Writes the slot's edge to `edge`, cleared of rounding errors. */
  readEdge(slot: number, edge: Float64Array): void {
    this.edges.refine(slot, this.basis, edge);
  }

  /** Moves β along the slot's `edge` until the cell's threshold is at that breakpoint, and puts the cell in the slot. */
  pin(slot: number, cell: number, breakpoint: number, edge: Float64Array): void {
    const { levels } = this.programme.cells[cell];
    this.moveTo(cell, breakpoint);
    if (cell !== this.pinned[slot]) this.edges.pivot(slot, edge, levels, this.stale);
    this.pinned[slot] = cell;
    this.basis[slot] = levels;
    this.settle(slot);
    // A long step leaves rounding errors in the other thresholds.
    for (let other = 0; other < this.pinned.length; other++) this.settle(other);
  }

  /** The threshold of a pattern, from the scores themselves and not their perturbed breakpoints. */
  thresholdOf(levels: Int32Array): number {
    const { cells } = this.programme;
    const scores: number[] = [];
    this.pinned.forEach((cell) => scores.push(cell === FREE ? 0 : cells[cell].scores[this.passed[cell]]));
    return weightedSum(
      this.edges.of.map((edge) => snapped(sumAt(edge, levels))),
      scores,
    );
  }

  /** Moves β so that the threshold of the slot's cell is at its breakpoint. */
  private settle(slot: number): void {
    const { beta } = this;
    const levels = this.basis[slot];
    if (!levels) return;
    let error = this.bounds[2 * this.pinned[slot] + 1];
    let size = 0;
    for (let j = 0; j < levels.length; j++) {
      error -= beta[levels[j]];
      size += Math.abs(beta[levels[j]]);
    }
    if (Math.abs(error) > DRIFT * size) addMultiple(beta, error, this.edges.of[slot]);
  }

  /** The nearest to `rows` by which a pinned cell's covered rows can change without its threshold moving. */
  private withinTies(cell: number, rows: number): number {
    const { below } = this.programme.cells[cell];
    const next = this.passed[cell];
    return Math.max(below[next] - this.covered[cell], Math.min(below[next + 1] - this.covered[cell], rows));
  }

  private setPassed(cell: number, passed: number): void {
    const { breakpoints } = this.programme.cells[cell];
    this.passed[cell] = passed;
    this.bounds[2 * cell] = passed > 0 ? breakpoints[passed - 1] : -Infinity;
    this.bounds[2 * cell + 1] = passed < breakpoints.length ? breakpoints[passed] : Infinity;
  }

  private cover(cell: number, moreRows: number): void {
    if (this.changed?.has(cell) === false) this.changed.set(cell, [this.passed[cell], this.covered[cell]]);
    if (moreRows === 0) return;
    const { levels } = this.programme.cells[cell];
    this.covered[cell] += moreRows;
    for (let j = 0; j < levels.length; j++) this.remaining[levels[j]] -= moreRows;
    if (this.moved.size < this.stale.length) this.moved.add(levels);
  }

  private markStale(): void {
    const { stale, moved } = this;
    const edges = this.edges.of;
    if (moved.size >= stale.length) stale.fill(1);
    else {
      for (const levels of moved) {
        for (let slot = 0; slot < stale.length; slot++) {
          if (stale[slot] === 0 && sumAt(edges[slot], levels) !== 0) stale[slot] = 1;
        }
      }
    }
    moved.clear();
  }

  private refresh(): void {
    const { stale, shortfalls } = this;
    this.markStale();
    for (let level = 0; level < stale.length; level++)
      shortfalls[level] = this.fractions[level] + this.remaining[level];
    for (let slot = 0; slot < stale.length; slot++) {
      if (stale[slot] === 0) continue;
      const edge = this.edges.of[slot];
      let needed = 0;
      let length = 0;
      for (let level = 0; level < edge.length; level++) {
        needed += edge[level] * shortfalls[level];
        length += edge[level] * edge[level];
      }
      this.needed[slot] = needed;
      this.lengths[slot] = length;
      this.entriesRead += edge.length;
      stale[slot] = 0;
    }
  }
}
