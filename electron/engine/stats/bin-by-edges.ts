import type { Rows } from './rows';

const paddedEdges = new Float64Array(256);

/**
 * Writes each row's bin to `bins`, from `first`: 0 for NaN, and otherwise 1 + the edges below
 * its value. There may be up to 254 edges, ascending.
 */
export function binByEdges(
  edges: Float64Array,
  column: Float64Array,
  rows: Rows,
  bins: Uint8Array,
  first = 0,
): Uint8Array {
  paddedEdges.fill(Infinity).set(edges);
  for (let i = 0; i < rows.length; i++) {
    const value = column[rows[i]];
    // A binary search with no branch on the data, which would be mispredicted half of the time.
    let below = Number(paddedEdges[127] < value) << 7;
    below |= Number(paddedEdges[below | 63] < value) << 6;
    below |= Number(paddedEdges[below | 31] < value) << 5;
    below |= Number(paddedEdges[below | 15] < value) << 4;
    below |= Number(paddedEdges[below | 7] < value) << 3;
    below |= Number(paddedEdges[below | 3] < value) << 2;
    below |= Number(paddedEdges[below | 1] < value) << 1;
    below |= Number(paddedEdges[below] < value);
    bins[first + i] = Number.isNaN(value) ? 0 : below + 1;
  }
  return bins;
}
