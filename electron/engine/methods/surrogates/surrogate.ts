import type { Inputs } from '../../data/inputs';
import { type Design, designRows } from '../../learners/design-matrix';
import { type Network, predictNetwork } from '../../learners/network';
import type { Rows } from '../../stats/rows';
import { quantilesInPlace } from '../../stats/select';
import { drawKeys } from '../../tasks/classification/class-scores';
import type { ClassOutputs } from '../../tasks/classification/classifier';
import type { Band } from '../../tasks/regression/intervals';
import { type Anchors, pairActivations } from './anchors';
import { readFeatures } from './transfer-set';

/** A network that imitates CV+ or Jackknife+. It has no guarantee until it is calibrated. */
export interface Surrogate {
  design: Design;
  network: Network;
  /** 0 for regression. */
  classCount: number;
  /** For regression, the teacher's mean half-width. The network's outputs are in this unit. */
  unit: number;
  /** Only for a pairwise surrogate. They hold the first layer, and `network` holds the rest. */
  anchors?: Anchors;
}

/** Inputs are clipped to this many standard deviations, since a network extrapolates wildly where trees stay flat. */
const FURTHEST_INPUT = 6;
/**
 * Half-widths are learned as logarithms. This offset keeps those near 0, which matter least, from dominating the loss.
 */
const HALF_WIDTH_OFFSET = 0.05;

export function logHalfWidth(halfWidthInUnits: number): number {
  return Math.log(halfWidthInUnits + HALF_WIDTH_OFFSET);
}

function halfWidthOf(logged: number): number {
  return Math.max(0, Math.exp(logged) - HALF_WIDTH_OFFSET);
}

export function networkInputs(design: Design, inputs: Inputs, rows: Rows): Float64Array {
  const matrix = designRows(design, readFeatures(inputs), rows);
  for (let at = 0; at < matrix.length; at++) {
    if (Math.abs(matrix[at]) > FURTHEST_INPUT) matrix[at] = Math.sign(matrix[at]) * FURTHEST_INPUT;
  }
  return matrix;
}

/** The network's answers for each row: one, or one for each anchor. */
function answersFor({ design, network, anchors }: Surrogate, inputs: Inputs, rows: Rows): Float64Array {
  const own = networkInputs(design, inputs, rows);
  if (!anchors) return predictNetwork(network, own, rows.length);
  return predictNetwork(network, pairActivations(anchors, own, rows.length), rows.length * anchors.count);
}

/** The imitated ends, to be calibrated by CQR's score. The teacher's u is already in them. */
export function surrogateBand(surrogate: Surrogate, inputs: Inputs, rows: Rows): Band {
  const { unit, anchors } = surrogate;
  const answers = answersFor(surrogate, inputs, rows);
  const [prediction, low, high] = [0, 1, 2].map(() => new Float64Array(rows.length));
  const terms = new Float64Array(anchors?.count ?? 1);
  const end = (row: number, sign: number): number => {
    for (let i = 0, at = 2 * row * terms.length; i < terms.length; i++, at += 2)
      terms[i] = sign * answers[at] + halfWidthOf(answers[at + 1]);
    return sign * unit * (anchors ? quantilesInPlace(terms, [anchors.level])[0] : terms[0]);
  };
  for (let row = 0; row < rows.length; row++) {
    const lower = end(row, -1);
    const upper = end(row, 1);
    prediction[row] = (lower + upper) / 2;
    low[row] = Math.min(lower, prediction[row]);
    high[row] = Math.max(upper, prediction[row]);
  }
  return { prediction, low, high, u: new Float64Array(rows.length).fill(1) };
}

/** The imitated probabilities, which are only shown, and the memberships, which are calibrated. */
export function surrogateProbabilities(surrogate: Surrogate, inputs: Inputs, rows: Rows): ClassOutputs {
  const { classCount, anchors } = surrogate;
  const terms = anchors?.count ?? 1;
  const answers = answersFor(surrogate, inputs, rows);
  const [memberships, probabilities] = [0, 1].map(() => new Float64Array(rows.length * classCount));
  for (let row = 0, at = 0; row < rows.length; row++) {
    const first = row * classCount;
    let total = 0;
    for (let i = 0; i < terms; i++, at += 2 * classCount) {
      for (let c = 0; c < classCount; c++) {
        memberships[first + c] += answers[at + c] / terms;
        probabilities[first + c] += answers[at + classCount + c];
        total += answers[at + classCount + c];
      }
    }
    for (let c = 0; c < classCount; c++)
      probabilities[first + c] = total > 0 ? probabilities[first + c] / total : 1 / classCount;
  }
  return {
    probabilities,
    memberships,
    u: new Float64Array(rows.length).fill(1),
    classCount,
    keys: drawKeys(inputs, rows),
  };
}
