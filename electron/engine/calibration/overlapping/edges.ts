import { sumAt } from '../../stats/summaries';

/** Entries are fractions with small denominators, so anything this near a whole number is one. */
const ROUNDING = 1e-11;

export function snapped(value: number): number {
  const whole = Math.floor(value + 0.5);
  return Math.abs(value - whole) < ROUNDING ? whole : value;
}

export function addMultiple(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

/**
 * The inverse of the simplex's basis matrix, as one edge direction for each slot of the basis. Moving β along a slot's
 * edge raises the threshold of the cell in that slot by 1, and leaves those of the other slots alone.
 */
export class Edges {
  /** Each slot's edge. */
  readonly of: Float64Array[];
  /** The edges that `restore` goes back to. A pivot writes to the slot's `spare` edge instead. */
  private kept: Float64Array[] = [];
  private spare: Float64Array[] = [];
  /** The levels at which the entering edge is not 0. With two columns they are few. */
  private readonly support: Int32Array;

  constructor(size: number) {
    this.of = Array.from({ length: size }, (_, slot) => new Float64Array(size).fill(1, slot, slot + 1));
    this.support = new Int32Array(size);
  }

  keep(): void {
    this.kept = this.of.slice();
    this.spare = this.of.map(({ length }) => new Float64Array(length));
  }

  restore(): void {
    this.kept.forEach((edge, slot) => (this.of[slot] = edge));
  }

  /**
   * Writes the slot's edge to `edge`, after one step of iterative refinement against the patterns in the slots.
   * Pivoting on an edge passes its rounding errors to all others, so without this they grow geometrically.
   */
  refine(slot: number, basis: (Int32Array | undefined)[], edge: Float64Array): void {
    edge.set(this.of[slot]);
    for (let other = 0; other < basis.length; other++) {
      const levels = basis[other];
      const error = levels ? sumAt(this.of[slot], levels) - (other === slot ? 1 : 0) : 0;
      if (error !== 0) addMultiple(edge, -error, this.of[other]);
    }
  }

  /** Brings the cell with these levels into the slot, whose refined edge is `edge`. Marks each edge that changes. */
  pivot(slot: number, edge: Float64Array, levels: Int32Array, changed: Uint8Array): void {
    const { support } = this;
    const pivot = sumAt(edge, levels);
    const entering = this.writable(slot);
    let count = 0;
    for (let level = 0; level < edge.length; level++) {
      entering[level] = snapped(edge[level] / pivot);
      if (entering[level] !== 0) support[count++] = level;
    }
    changed[slot] = 1;
    for (let other = 0; other < changed.length; other++) {
      const rate = other === slot ? 0 : snapped(sumAt(this.of[other], levels));
      if (rate === 0) continue;
      const own = this.writable(other);
      for (let i = 0; i < count; i++) own[support[i]] = snapped(own[support[i]] - rate * entering[support[i]]);
      changed[other] = 1;
    }
  }

  private writable(slot: number): Float64Array {
    if (this.of[slot] === this.kept[slot]) {
      this.of[slot] = this.spare[slot];
      this.of[slot].set(this.kept[slot]);
    }
    return this.of[slot];
  }
}
