import type { Analysis, Transform } from '#shared/analysis/schema';
import type { Band } from '../fit/outputs';
import { sharedBytes, sharedFloats } from '../maths/shared-arrays';
import { roundEnd } from './rounding';
import { SCALES, toTargetScale } from './transform';

/** Answers for regression, on the target's scale. */
export interface Intervals {
  task: 'regression';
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
  return { task: 'regression', prediction, u, ...ends };
}

/**
 * Every method writes its ends through this: collapsed if they cross, mapped back from the fitted scale, rounded,
 * and clipped to the bounds. `low` and `high` are what each end was measured from.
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

  write(place: number, from: number, to: number, low: number, high: number): void {
    const { lower, upper, crossed } = this.intervals;
    if (to === Infinity) {
      lower[place] = -Infinity;
      upper[place] = Infinity;
      return;
    }
    lower[place] = this.finish(from, low);
    upper[place] = this.finish(to, high);
    if (lower[place] <= upper[place]) return;
    crossed[place] = 1;
    lower[place] = upper[place] = this.finish((from + to) / 2, (low + high) / 2);
  }

  private finish(end: number, centre: number): number {
    const rounded =
      this.transform === 'none'
        ? roundEnd(end, centre)
        : roundEnd(SCALES[this.transform].back(end), SCALES[this.transform].back(centre));
    return rounded < this.min ? this.min : rounded > this.max ? this.max : rounded;
  }
}

/** One score and its inverse serve split (low = high) and CQR (u = 1) alike. */
export const bandScore = {
  /** `y` is on the fitted scale. */
  scores({ low, high, u }: Band, y: Float64Array): Float64Array {
    const scores = sharedFloats(y.length);
    for (let i = 0; i < y.length; i++) scores[i] = Math.max(low[i] - y[i], y[i] - high[i]) / u[i];
    return scores;
  },

  intervals(band: Band, cells: Int32Array, thresholds: Float64Array, options: IntervalOptions): Intervals {
    const { low, high, u } = band;
    const intervals = emptyIntervals(toTargetScale(band.prediction, options.transform), u);
    const writer = new EndWriter(intervals, options);
    for (let i = 0; i < cells.length; i++) {
      const reach = thresholds[cells[i]] * u[i];
      writer.write(i, low[i] - reach, high[i] + reach, low[i], high[i]);
    }
    return intervals;
  },
};

/** The file's own ends, untouched. Ends that cross cover nothing. */
export function givenIntervals({ prediction, u, low, high }: Band): Intervals {
  const crossed = Uint8Array.from(low, (end, place) => Number(end > high[place]));
  return { task: 'regression', prediction, u, lower: low, upper: high, crossed };
}
