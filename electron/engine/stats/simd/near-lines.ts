import { medianAmong } from '../select';
import { type Kernel, kernelOf } from './kernel';
import bytes from './near-lines.as?assembly';

interface Loops {
  multiply(aAt: number, bAt: number, count: number, depth: number, outAt: number): void;
  largest(at: number, count: number, sign: number): number;
  countBelow(at: number, count: number, limit: number): number;
  findBetween(at: number, count: number, low: number, high: number, foundAt: number): number;
}

const kernelWithRoom = kernelOf<Loops>(bytes);

/** Bisection stops at about this many lines, which are quicker to evaluate exactly than to narrow down further. */
const FEW = 16;

/**
 * The median and range of many nearly equal linear functions (the leave-one-out fits of Jackknife+), at many points.
 * Each line's difference from the first is approximated in single precision with SIMD, with a bound on the error. Only
 * the lines that the approximation can't rule out are evaluated exactly, so the median is the same, bit for bit, as
 * from evaluating all of them.
 */
export class NearLines {
  private readonly count: number;
  private readonly padded: number;
  private readonly kernel: Kernel<Loops>;
  /** For each coefficient, the most that it differs from the first line's. */
  private readonly spreads: Float64Array;
  private readonly weights: Float32Array;
  private readonly slopes: Float32Array;
  private readonly approximations: Float32Array;
  private readonly found: Int32Array;
  private readonly values: Float64Array;

  private points: Float64Array = new Float64Array(0);
  private point = 0;
  private isApproximated = false;
  /** Points are multiplied four at a time. */
  private firstOfFour = -1;
  /**
   * At this point, a line's value is the first line's + unit × (its approximation ± error). An infinite error means no
   * bound.
   */
  private unit = 0;
  private error = 0;
  private least = 0;
  private most = 0;

  /**
   * `coefficients` holds `depth` numbers for each line. A thread has one kernel, so a new instance invalidates the
   * last.
   */
  constructor(
    private readonly coefficients: Float64Array,
    private readonly depth: number,
  ) {
    const count = (this.count = coefficients.length / depth);
    const padded = (this.padded = 8 * Math.ceil(count / 8));
    this.kernel = kernelWithRoom(4 * (4 * depth + padded * (depth + 5)));
    const { buffer } = this.kernel.memory;
    const past = ({ byteOffset, byteLength }: Float32Array): number => byteOffset + byteLength;
    this.weights = new Float32Array(buffer, 0, 4 * depth);
    this.slopes = new Float32Array(buffer, past(this.weights), padded * depth).fill(NaN);
    this.approximations = new Float32Array(buffer, past(this.slopes), 4 * padded);
    this.found = new Int32Array(buffer, past(this.approximations), padded);
    this.values = new Float64Array(count);
    this.spreads = Float64Array.from({ length: depth }, (_, k) => this.scaleDifferences(k));
  }

  private scaleDifferences(k: number): number {
    const { coefficients, count, depth, slopes } = this;
    let spread = 0;
    for (let line = 0; line < count; line++)
      spread = Math.max(spread, Math.abs(coefficients[line * depth + k] - coefficients[k]));
    for (let line = 0; line < count; line++) {
      slopes[(line & ~7) * depth + 8 * k + (line & 7)] =
        (coefficients[line * depth + k] - coefficients[k]) / spread || 0;
    }
    return spread;
  }

  /** Goes to one of the `points`, which have `depth` numbers each. Taking them in order is quickest. */
  moveTo(points: Float64Array, point: number): void {
    if (points !== this.points) this.firstOfFour = -1;
    this.points = points;
    this.point = point;
    this.isApproximated = false;
  }

  at(line: number): number {
    const { coefficients, depth, points, point } = this;
    let sum = 0;
    for (let k = 0; k < depth; k++) sum += points[point * depth + k] * coefficients[line * depth + k];
    return sum;
  }

  /** Σ |xₖ·factorₖ|. */
  private size(point: number, factors: Float64Array): number {
    let sum = 0;
    for (let k = 0; k < this.depth; k++) sum += Math.abs(this.points[point * this.depth + k] * factors[k]);
    return sum;
  }

  private approximateFour(first: number): void {
    const { depth, points, spreads, weights } = this;
    for (let point = first; point < Math.min(first + 4, points.length / depth); point++) {
      const unit = this.size(point, spreads);
      for (let k = 0; k < depth; k++) weights[4 * k + point - first] = (points[point * depth + k] * spreads[k]) / unit;
    }
    this.kernel.multiply(0, this.slopes.byteOffset, this.padded, depth, this.approximations.byteOffset);
    this.firstOfFour = first;
  }

  private get approximationsAt(): number {
    return this.approximations.byteOffset + 4 * this.padded * (this.point & 3);
  }

  private approximate(): void {
    if (this.isApproximated) return;
    this.isApproximated = true;
    const { depth, kernel, padded, point } = this;
    if (this.firstOfFour !== (point & ~3)) this.approximateFour(point & ~3);
    this.unit = this.size(point, this.spreads);
    // Twice the worst rounding error of one single-precision sum, whose terms' sizes add up to 1, and two double sums.
    const error = (depth + 4) * (2 ** -23 + 2 ** -51 * (1 + this.size(point, this.coefficients) / this.unit));
    this.error = this.unit > 1e-280 && this.unit < 1e280 && error < 1 ? error : Infinity;
    this.least = -kernel.largest(this.approximationsAt, padded, -1);
    this.most = kernel.largest(this.approximationsAt, padded, 1);
  }

  /** A range that holds every line's value at this point. It may be slightly wider than the exact one. */
  range(): [least: number, most: number] {
    this.approximate();
    const { error, unit } = this;
    if (error === Infinity) return [-Infinity, Infinity];
    const first = this.at(0);
    return [first + unit * (this.least - error), first + unit * (this.most + error)];
  }

  /** Two limits between which lie the middle one or two approximations, and few others. */
  private bracket(): [low: number, high: number] {
    const { count, kernel, padded, approximationsAt } = this;
    let { least: low, most: high } = this;
    for (let belowLow = 0, belowHigh = count; belowHigh - belowLow > FEW && high - low > this.error;) {
      const middle = Math.fround((low + high) / 2);
      const below = kernel.countBelow(approximationsAt, padded, middle);
      if (2 * below === count) break;
      if (2 * below < count) {
        low = middle;
        belowLow = below;
      } else {
        high = middle;
        belowHigh = below;
      }
    }
    return [low, high];
  }

  median(): number {
    this.approximate();
    const { count, error, found, kernel, padded, approximationsAt, values } = this;
    if (error === Infinity) return medianAmong(values.map((_, line) => this.at(line)));
    const [low, high] = this.bracket();
    // The true median is within one error of the bracket, and each line is within one error of its approximation.
    const [from, to] = [low - 2 * error, high + 2 * error];
    const near = kernel.findBetween(approximationsAt, padded, from, to, found.byteOffset);
    for (let i = 0; i < near; i++) values[i] = this.at(found[i]);
    return medianAmong(values.subarray(0, near), count, kernel.countBelow(approximationsAt, padded, from));
  }
}
