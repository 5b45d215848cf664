import { thinned } from './random';
import type { Rows } from './rows';

/** A power of two that brings these values near 1. It changes no digit, and their squares then neither overflow nor vanish. */
export function unitScale(places: Rows, ...series: Float64Array[]): number {
  let largest = 0;
  for (const place of thinned(places, 1000))
    for (const values of series) if (Math.abs(values[place]) > largest) largest = Math.abs(values[place]);
  return largest > 1e-300 && largest < Infinity ? 2 ** -Math.round(Math.log2(largest)) : 1;
}

/** Sums of distances from the first value, which keep their digits however far from 0 the values lie. */
export class Moments {
  rows = 0;
  origin = 0;
  sum = 0;
  sumOfSquares = 0;

  /** Gives the value's distance from the origin. */
  add(value: number): number {
    if (this.rows++ === 0) this.origin = value;
    const distance = value - this.origin;
    this.sum += distance;
    this.sumOfSquares += distance * distance;
    return distance;
  }

  /** Takes in another's rows. Gives how far its origin lies from this one. */
  merge({ rows, origin, sum, sumOfSquares }: Moments): number {
    if (this.rows === 0) this.origin = origin;
    const shift = rows > 0 ? origin - this.origin : 0;
    this.rows += rows;
    this.sumOfSquares += sumOfSquares + shift * (2 * sum + rows * shift);
    this.sum += sum + rows * shift;
    return shift;
  }

  get mean(): number {
    return this.origin + this.sum / this.rows;
  }

  /** The sum of squared distances from the mean. */
  get spread(): number {
    return Math.max(0, this.sumOfSquares - (this.sum * this.sum) / this.rows);
  }

  /** Of the sample. NaN for fewer than two rows. */
  get variance(): number {
    return this.rows > 1 ? this.spread / (this.rows - 1) : NaN;
  }
}
