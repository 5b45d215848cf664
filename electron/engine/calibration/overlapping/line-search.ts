import FlatQueue from 'flatqueue';
import type { Rows } from '../../stats/rows';
import type { Programme } from './programme';
import type { Vertex } from './vertex';

const LEAST_RATE = 1e-8;

/** Gives the cells in the order in which their thresholds meet a breakpoint, as β moves in one direction. */
export class LineSearch {
  /** How fast each cell's threshold changes in that direction. */
  readonly rates: Float64Array;
  private readonly thresholds: Float64Array;
  /** Every cell's levels, one cell after another. */
  private readonly levels: Int32Array;
  private readonly columns: number;
  /** Cells, by the length of the step at which each meets its next breakpoint. */
  private readonly queue: FlatQueue;
  /** The cells whose thresholds move, which are the first `movingCount`. */
  private readonly moving: Rows;
  private movingCount = 0;

  constructor(
    { cells }: Programme,
    private readonly vertex: Vertex,
  ) {
    this.columns = cells[0].levels.length;
    this.levels = new Int32Array(cells.length * this.columns);
    cells.forEach(({ levels }, cell) => this.levels.set(levels, cell * this.columns));
    this.rates = new Float64Array(cells.length);
    this.thresholds = new Float64Array(cells.length);
    this.moving = new Int32Array(cells.length);
    this.queue = new FlatQueue(cells.length, Float64Array, Int32Array);
  }

  /** The first of the `active` cells to meet a breakpoint; −1 if none does. Most searches end there, with no queue. */
  first(direction: Float64Array, active: Rows): number {
    const { levels, columns, rates, thresholds, moving } = this;
    const { beta } = this.vertex;
    let count = 0;
    for (let i = 0; i < active.length; i++) {
      const cell = active[i];
      let rate = 0;
      for (let j = cell * columns; j < (cell + 1) * columns; j++) rate += direction[levels[j]];
      rates[cell] = rate;
      moving[count] = cell;
      count += +(Math.abs(rate) > LEAST_RATE);
    }
    let first = -1;
    let shortest = Infinity;
    for (let i = 0; i < count; i++) {
      const cell = moving[i];
      let threshold = 0;
      for (let j = cell * columns; j < (cell + 1) * columns; j++) threshold += beta[levels[j]];
      thresholds[cell] = threshold;
      const step = this.stepOf(cell);
      if (step >= shortest) continue;
      first = cell;
      shortest = step;
    }
    this.movingCount = count;
    this.queue.clear();
    return first;
  }

  /** The next to meet one, once the `last` has been moved past its own; −1 if none does. */
  next(last: number): number {
    if (this.movingCount === 0) this.enqueue(last);
    for (let i = 0; i < this.movingCount; i++) this.enqueue(this.moving[i]);
    this.movingCount = 0;
    return this.queue.pop() ?? -1;
  }

  private stepOf(cell: number): number {
    const rate = this.rates[cell];
    return (this.vertex.bounds[2 * cell + +(rate > 0)] - this.thresholds[cell]) / rate;
  }

  private enqueue(cell: number): void {
    const step = this.stepOf(cell);
    if (step < Infinity) this.queue.push(cell, step);
  }
}
