import type { Network } from '../../learners/network';
import { multiply, rectified } from '../../learners/network/layers';

/**
 * A pairwise surrogate predicts one term f₋ᵢ(x) ± Rᵢ from a new row x and a train row i, and takes a quantile over a
 * fixed sample of train rows: its anchors. The network's first layer is a sum of a part for x and a part for row i. The
 * part for x is computed once for all anchors, and the part for row i is stored as a bias, so no train row need be
 * kept.
 */
export interface Anchors {
  count: number;
  /** Which quantile of the terms is an interval's end. */
  level: number;
  /** Hidden units × the new row's inputs. */
  weights: Float64Array;
  /** Anchors × hidden units. */
  biases: Float64Array;
}

/** Each row of `own`, followed by the row of `others` that `partnerOf` names. */
export function pairedInputs(
  own: Float64Array,
  others: Float64Array,
  otherWidth: number,
  partnerOf: Int32Array,
): Float64Array {
  const width = own.length / partnerOf.length;
  const paired = new Float64Array(partnerOf.length * (width + otherWidth));
  partnerOf.forEach((partner, row) => {
    const at = row * (width + otherWidth);
    paired.set(own.subarray(row * width, (row + 1) * width), at);
    paired.set(others.subarray(partner * otherWidth, (partner + 1) * otherWidth), at + width);
  });
  return paired;
}

/** Splits a network that was trained on such pairs into its anchors and its later layers. */
export function anchored(
  trained: Network,
  others: Float64Array,
  count: number,
  alpha: number,
): { anchors: Anchors; network: Network } {
  const [first, ...layers] = trained.layers;
  const units = first.biases.length;
  const inputs = first.weights.length / units;
  const otherWidth = others.length / count;
  const weightsFor = (isOwn: boolean): Float64Array =>
    first.weights.filter((_, at) => at % inputs < inputs - otherWidth === isOwn);
  const sums = new Float64Array(count * units);
  multiply(others, weightsFor(false), sums, count, units, otherWidth);
  const biases = sums.map((sum, at) => sum + first.biases[at % units]);
  // Anchor i stands at the share (i + ½) / count of the scores.
  const level = Math.max(0, Math.min(1, ((1 - alpha) * count - 0.5) / Math.max(1, count - 1)));
  return { anchors: { count, level, weights: weightsFor(true), biases }, network: { ...trained, layers } };
}

/** The first layer's activations for each row with each anchor: rows × anchors × hidden units. */
export function pairActivations({ count, weights, biases }: Anchors, own: Float64Array, rows: number): Float64Array {
  const units = biases.length / count;
  const sums = new Float64Array(rows * units);
  multiply(own, weights, sums, rows, units, weights.length / units);
  const activations = new Float64Array(rows * biases.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let anchor = 0; anchor < count; anchor++) {
      for (let unit = 0; unit < units; unit++)
        activations[at++] = rectified(sums[row * units + unit] + biases[anchor * units + unit]);
    }
  }
  return activations;
}
