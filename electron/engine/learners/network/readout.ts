import { surprise } from '../softmax';

interface Range {
  mean: number;
  deviation: number;
  least: number;
  most: number;
  /** Its share of the loss. */
  weight: number;
}

/**
 * The output activation and its loss. `values` are fitted by squared error, and clipped to the range of their targets;
 * `shares` pass through the logistic function, and are fitted by cross-entropy.
 */
export type Readout = { kind: 'values'; ranges: Range[] } | { kind: 'shares' };

/** The least weight in the loss, so that an output that hardly varies is still learned. */
const LEAST_WEIGHT = 0.02;

function rangeOf(values: Float64Array): Omit<Range, 'weight'> {
  const mean = values.reduce((sum, value) => sum + value / values.length, 0);
  return {
    mean,
    deviation: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2 / values.length, 0)),
    least: values.reduce((a, b) => Math.min(a, b)),
    most: values.reduce((a, b) => Math.max(a, b)),
  };
}

/** Values are learned standardised, and weighted so that an error of one unit costs about the same in each. */
export function readoutOf(kind: Readout['kind'], targets: Float64Array, width: number): Readout {
  if (kind === 'shares') return { kind };
  const ranges = Array.from({ length: width }, (_, j) => rangeOf(targets.filter((_, at) => at % width === j)));
  const widest = Math.max(...ranges.map(({ deviation }) => deviation)) || 1;
  const weightOf = (deviation: number): number => Math.max(LEAST_WEIGHT, (deviation / widest) ** 2);
  return { kind, ranges: ranges.map((range) => ({ ...range, weight: weightOf(range.deviation) })) };
}

function logistic(value: number): number {
  return 1 / (1 + Math.exp(-value));
}

export function answerOf(readout: Readout, output: number, raw: number): number {
  if (readout.kind === 'shares') return logistic(raw);
  const { mean, deviation, least, most } = readout.ranges[output];
  return Math.max(least, Math.min(most, mean + deviation * raw));
}

function standardised({ mean, deviation }: Range, target: number): number {
  return deviation > 0 ? (target - mean) / deviation : 0;
}

/** 0 at a perfect answer. */
export function lossOf(readout: Readout, output: number, raw: number, target: number): number {
  if (readout.kind === 'values')
    return (readout.ranges[output].weight * (raw - standardised(readout.ranges[output], target)) ** 2) / 2;
  const share = logistic(raw);
  return target * (surprise(share) - surprise(target)) + (1 - target) * (surprise(1 - share) - surprise(1 - target));
}

/** The derivative of the loss by the raw output. */
export function gradientOf(readout: Readout, output: number, raw: number, target: number): number {
  if (readout.kind === 'shares') return logistic(raw) - target;
  return readout.ranges[output].weight * (raw - standardised(readout.ranges[output], target));
}
