import { sumAt } from '../../stats/summaries';

/**
 * The inverse of the simplex's basis matrix, as one edge direction for each slot of the basis. Moving β along a slot's
 * edge raises the threshold of the cell in that slot by 1, and leaves those of the other slots alone.
 */
export type Edges = Float64Array[];

/** Entries are fractions with small denominators, so anything this near a whole number is one. */
const ROUNDING = 1e-11;

export function snapped(value: number): number {
  const whole = Math.round(value);
  return Math.abs(value - whole) < ROUNDING ? whole : value;
}

export function unitEdges(size: number): Edges {
  return Array.from({ length: size }, (_, slot) => new Float64Array(size).fill(1, slot, slot + 1));
}

/**
 * The slot's edge after one step of iterative refinement against the patterns in the slots. Pivoting on an edge
 * passes its rounding errors to all others, so without this they grow geometrically.
 */
export function refined(edges: Edges, slot: number, basis: (Int32Array | undefined)[]): Float64Array {
  const edge = edges[slot].slice();
  basis.forEach((levels, other) => {
    const error = levels ? sumAt(edges[slot], levels) - Number(other === slot) : 0;
    if (error !== 0) for (let level = 0; level < edge.length; level++) edge[level] -= error * edges[other][level];
  });
  return edge;
}

/** The edges after a pivot that brings the cell with these levels into the slot. Unchanged edges are not copied. */
export function pivoted(edges: Edges, slot: number, levels: Int32Array): Edges {
  const pivot = sumAt(edges[slot], levels);
  const entering = edges[slot].slice();
  for (let level = 0; level < entering.length; level++) entering[level] = snapped(entering[level] / pivot);
  return edges.map((edge, other) => {
    if (other === slot) return entering;
    const rate = snapped(sumAt(edge, levels));
    if (rate === 0) return edge;
    const changed = edge.slice();
    for (let level = 0; level < edge.length; level++) {
      if (entering[level] !== 0) changed[level] = snapped(edge[level] - rate * entering[level]);
    }
    return changed;
  });
}
