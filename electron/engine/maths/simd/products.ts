import { kernelWithRoom } from './kernel';

/** Numbers of `b` that the kernel is given at a time, so that they stay in cache. */
const CHUNK = 16_384;

function inFours(count: number): number {
  return 4 * Math.ceil(count / 4);
}

/**
 * Fills `out`, row by row, with every row of `a` times every row of `b`; each row has `depth` numbers. A sum is
 * taken in order and rounded at each step, so it is the very number that a plain loop gives.
 */
export function rowProducts(a: Float64Array, b: Float64Array, depth: number, out: Float64Array): Float64Array {
  const [rows, columns] = [a.length / depth, b.length / depth];
  const step = inFours(Math.min(columns, CHUNK / depth));
  const bAt = inFours(rows) * depth;
  const outAt = bAt + step * depth;
  // What earlier uses left in the room reaches only the padding's products, which are not read.
  const { room, multiply } = kernelWithRoom(outAt + inFours(rows) * step);
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < depth; k++) room[(row & ~3) * depth + 4 * k + (row & 3)] = a[row * depth + k];
  }
  for (let first = 0; first < columns; first += step) {
    const count = Math.min(step, columns - first);
    room.set(b.subarray(first * depth, (first + count) * depth), bAt);
    multiply(0, inFours(rows), 8 * bAt, inFours(count), depth, 8 * outAt);
    for (let row = 0, from = outAt; row < rows; row++, from += inFours(count)) {
      out.set(room.subarray(from, from + count), row * columns + first);
    }
  }
  return out;
}
