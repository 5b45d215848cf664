import type { Analysis, Transform } from '#shared/analysis/schema';
import type { Judgement } from '../../audit/answered';
import { balance, type Balancing, type Calibrated } from '../../calibration/balancing';
import { SCALES, toFittedScale, toTargetScale } from '../../data/transform';
import { blocks, type Runtime } from '../../runtime';
import { withoutNoise } from '../../stats/decimals';
import { sharedBytes, sharedFloats } from '../../stats/shared-arrays';
import { decimalEnd, distanceBeyond, logAllowance, mappedEnd, padded, shortened, type Side } from './rounding';

/** What a regression model says of some rows, before calibration; on the scale that is fitted. */
export interface Band {
  prediction: Float64Array;
  /** The ends that calibration moves, low ≤ high: two quantiles for CQR, else both are the prediction. */
  low: Float64Array;
  high: Float64Array;
  /** Positive and finite, with its floor applied. */
  u: Float64Array;
}

/** Answers for regression, on the target's scale. */
export interface Intervals {
  prediction: Float64Array;
  u: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  /** 1 where the ends crossed. */
  crossed: Uint8Array;
}

export type IntervalOptions = Pick<Analysis, 'transform' | 'bounds'>;

export function emptyIntervals(prediction: Float64Array, u: Float64Array): Intervals {
  const { length } = prediction;
  const ends = { lower: sharedFloats(length), upper: sharedFloats(length), crossed: sharedBytes(length) };
  return { prediction, u, ...ends };
}

const BLOCK_ROWS = 4096;

function writeDecimalEnds(centres: Float64Array, margins: Float64Array, side: Side, ends: Float64Array): void {
  for (let i = 0; i < ends.length; i++) ends[i] = decimalEnd(centres[i], margins[i], side);
}

function writeOtherEnds(centres: Float64Array, margins: Float64Array, side: Side, ends: Float64Array): void {
  for (let i = 0; i < ends.length; i++) {
    if (Number.isNaN(ends[i]))
      ends[i] = shortened(padded(centres[i] + side * margins[i], centres[i], side), centres[i], side);
  }
}

/**
 * Every method writes its ends through this: mapped back from the fitted scale, rounded outward, clipped to the bounds,
 * and collapsed if they cross. The ends as written hold every outcome whose score is at most the threshold.
 */
export class EndWriter {
  private readonly transform: Transform;
  private readonly min: number;
  private readonly max: number;

  constructor(
    private readonly intervals: Intervals,
    { transform, bounds }: IntervalOptions,
  ) {
    this.transform = transform;
    this.min = bounds?.min ?? -Infinity;
    this.max = bounds?.max ?? Infinity;
  }

  /** Every row's band, widened by its threshold times its u on both sides. */
  widen({ low, high, u }: Band, cells: Int32Array, thresholds: Float64Array): void {
    const { lower, upper } = this.intervals;
    const margins = new Float64Array(BLOCK_ROWS);
    for (const { start, end } of blocks(cells.length, BLOCK_ROWS)) {
      for (let i = start; i < end; i++) margins[i - start] = thresholds[cells[i]] * u[i];
      this.widenSide(low.subarray(start, end), margins, -1, lower.subarray(start, end));
      this.widenSide(high.subarray(start, end), margins, 1, upper.subarray(start, end));
      for (let i = start; i < end; i++) {
        if (margins[i - start] === Infinity) this.unbounded(i);
        else if (!(this.min <= lower[i] && lower[i] <= upper[i] && upper[i] <= this.max))
          this.set(i, lower[i], upper[i], (low[i] + high[i]) / 2);
      }
    }
  }

  /** In loops short enough for V8 to inline whole: it would otherwise box every number that they pass. */
  private widenSide(centres: Float64Array, margins: Float64Array, side: Side, ends: Float64Array): void {
    if (this.transform === 'none') {
      writeDecimalEnds(centres, margins, side, ends);
      writeOtherEnds(centres, margins, side, ends);
    } else
      for (let i = 0; i < ends.length; i++) ends[i] = this.outward(centres[i] + side * margins[i], centres[i], side);
  }

  /** Ends that were worked out elsewhere, around `centre`. */
  write(place: number, from: number, to: number, centre: number): void {
    if (to === Infinity) return this.unbounded(place);
    this.set(place, this.outward(from, centre, -1), this.outward(to, centre, 1), (from + to) / 2);
  }

  private unbounded(place: number): void {
    this.intervals.lower[place] = -Infinity;
    this.intervals.upper[place] = Infinity;
  }

  private set(place: number, from: number, to: number, midpoint: number): void {
    const { lower, upper, crossed } = this.intervals;
    lower[place] = this.clipped(from);
    upper[place] = this.clipped(to);
    if (lower[place] <= upper[place]) return;
    crossed[place] = 1;
    lower[place] = upper[place] = this.clipped(withoutNoise(SCALES[this.transform].back(midpoint)));
  }

  private outward(end: number, centre: number, side: Side): number {
    const safe = padded(end, centre, side);
    return this.transform === 'none'
      ? shortened(safe, centre, side)
      : mappedEnd(safe, centre, side, SCALES[this.transform]);
  }

  private clipped(end: number): number {
    return end < this.min ? this.min : end > this.max ? this.max : end;
  }
}

/** The score max(low − y, y − high) / u, and its inverse. That is |y − f| / u for split, and CQR's score when u = 1. */
export const bandScore = {
  /** `y` is on the target's scale. */
  scores({ low, high, u }: Band, y: Float64Array, transform: Transform = 'none'): Float64Array {
    const fitted = toFittedScale(y, transform);
    const scores = sharedFloats(y.length);
    for (let i = 0; i < y.length; i++) {
      const isBelow = low[i] - fitted[i] > fitted[i] - high[i];
      const end = isBelow ? low[i] : high[i];
      const allowance = transform === 'none' ? 0 : logAllowance(y[i], end, SCALES[transform]);
      scores[i] = (distanceBeyond(fitted[i], end, isBelow ? -1 : 1) + allowance) / u[i];
    }
    return scores;
  },

  intervals(band: Band, cells: Int32Array, thresholds: Float64Array, options: IntervalOptions): Intervals {
    const intervals = emptyIntervals(toTargetScale(band.prediction, options.transform), band.u);
    new EndWriter(intervals, options).widen(band, cells, thresholds);
    return intervals;
  },
};

/** The file's own ends, untouched. Ends that cross cover nothing. */
export function givenIntervals({ prediction, u, low, high }: Band): Intervals {
  const crossed = Uint8Array.from(low, (end, place) => Number(end > high[place]));
  return { prediction, u, lower: low, upper: high, crossed };
}

export function widthsOf({ lower, upper }: Intervals): Float64Array {
  const widths = new Float64Array(lower.length);
  for (let i = 0; i < widths.length; i++) widths[i] = Math.max(0, upper[i] - lower[i]);
  return widths;
}

export function judgeIntervals({ lower, upper }: Intervals, y: Float64Array): Judgement {
  const [covered, unbounded] = [new Uint8Array(y.length), new Uint8Array(y.length)];
  for (let i = 0; i < y.length; i++) {
    covered[i] = Number(lower[i] <= y[i] && y[i] <= upper[i]);
    unbounded[i] = Number(upper[i] - lower[i] === Infinity);
  }
  return { covered, unbounded };
}

/** Overlapping balance can give a negative threshold. A split score is never negative, so there it is raised to 0. */
export function intervalThresholds(calibrated: Calibrated, analysis: Analysis, runtime: Runtime): Balancing {
  const balancing = balance(calibrated, analysis, runtime);
  if (analysis.method.kind !== 'split') return balancing;
  return { ...balancing, strata: balancing.strata.map((own) => ({ ...own, threshold: Math.max(0, own.threshold) })) };
}
