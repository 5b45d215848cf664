import type { Rows } from '../rows';
import bytes from './bin-by-edges.as?assembly';
import { kernelOf, layOut } from './kernel';

interface Loops {
  bin(valuesAt: number, count: number, edgesAt: number, lastsAt: number, binsAt: number): void;
}

export const MOST_EDGES = 254;
const CHUNK_ROWS = 2048;

const [at, room] = layOut({ edges: 8 * 256, lasts: 8 * 16, values: 8 * CHUNK_ROWS, bins: CHUNK_ROWS });
const kernel = kernelOf<Loops>(bytes)(room);
const paddedEdges = new Float64Array(kernel.memory.buffer, at.edges, 256);
const lasts = new Float64Array(kernel.memory.buffer, at.lasts, 16);
const chunkValues = new Float64Array(kernel.memory.buffer, at.values, CHUNK_ROWS);
const chunkBins = new Uint8Array(kernel.memory.buffer, at.bins, CHUNK_ROWS);

/**
 * Writes each row's bin to `bins`, from `first`: 0 for NaN, and otherwise 1 + the edges below its value. There may be up
 * to `MOST_EDGES` edges, ascending.
 */
export function binByEdges(
  edges: Float64Array,
  column: Float64Array,
  rows: Rows,
  bins: Uint8Array,
  first = 0,
): Uint8Array {
  paddedEdges.fill(Infinity).set(edges);
  for (let run = 0; run < 16; run++) lasts[run] = paddedEdges[16 * run + 15];
  for (let start = 0; start < rows.length; start += CHUNK_ROWS) {
    const count = Math.min(CHUNK_ROWS, rows.length - start);
    for (let i = 0; i < count; i++) chunkValues[i] = column[rows[start + i]];
    kernel.bin(at.values, count, at.edges, at.lasts, at.bins);
    bins.set(chunkBins.subarray(0, count), first + start);
  }
  return bins;
}
