import type { Analysis } from '#shared/analysis/schema';
import type { Judgement } from '../../audit/answered';
import { type Balancing, slotThresholds } from '../../calibration/balancing';
import { CAUTION, type OnePromise, promisesOf, type RiskBalancing } from './cutoffs';
import type { RiskScores } from './model';
import { flipped, scaleOf } from './scale';

/** What one cut-off rule makes of some rows. */
export interface Side {
  /** Each cell's cut-off, as a score. */
  cutoffs: Float64Array;
  flagged: Uint8Array;
}

export interface RiskFlags extends RiskScores {
  /** Absent when the user gave no cut-off. */
  main?: Side;
  /** Under `both`: the rows above the second cut-off, whether or not the first rules them out. */
  ruleIn?: Side;
}

/** A tie with the cut-off falls on the cautious side: flagged if `atCutoff`, and else not. */
export function sideOf(scores: Float64Array, cells: Int32Array, cutoffs: Float64Array, atCutoff: boolean): Side {
  const flagged = new Uint8Array(scores.length);
  for (let i = 0; i < scores.length; i++)
    flagged[i] = Number(atCutoff ? scores[i] >= cutoffs[cells[i]] : scores[i] > cutoffs[cells[i]]);
  return { cutoffs, flagged };
}

export function promisedSide(scores: Float64Array, cells: Int32Array, balancing: Balancing, promise: OnePromise): Side {
  const cutoffs = slotThresholds(balancing).map((threshold) => CAUTION[promise] * threshold);
  return sideOf(scores, cells, cutoffs, CAUTION[promise] < 0);
}

/** The user's own cut-off, if there is one. */
export function givenSide(
  scores: Float64Array,
  cells: Int32Array,
  cellCount: number,
  analysis: Analysis,
): Side | undefined {
  const { cutoff } = analysis.method;
  if (cutoff === undefined) return undefined;
  return sideOf(scores, cells, new Float64Array(cellCount).fill(flipped(cutoff, scaleOf(analysis))), true);
}

export function flagRisks(
  { scores }: RiskScores,
  cells: Int32Array,
  balancing: RiskBalancing,
  analysis: Analysis,
): RiskFlags {
  if (analysis.method.kind === 'as-given')
    return { scores, main: givenSide(scores, cells, balancing.stratumOf.length, analysis) };
  const [first, second] = promisesOf(analysis);
  const ruleIn = balancing.ruleIn && promisedSide(scores, cells, balancing.ruleIn, second);
  return { scores, main: promisedSide(scores, cells, balancing, first), ruleIn };
}

/** Under `both`, the place in `DECISIONS` of a row's decision. Where the two cut-offs cross, ruling out comes first. */
export function decisionAt(main: Side, ruleIn: Side, place: number): number {
  return main.flagged[place] * (1 + ruleIn.flagged[place]);
}

/** Whom each promise is about: the rows with this outcome, or with this flag. */
const PROMISED: Record<OnePromise, (y: number, flagged: number) => boolean> = {
  sensitivity: (y) => y === 1,
  specificity: (y) => y === 0,
  npv: (y, flagged) => flagged === 0 && y >= 0,
  ppv: (y, flagged) => flagged === 1 && y >= 0,
};

/** Under every promise, a row is covered if its flag matches its outcome. */
export function judgeSide(
  { cutoffs, flagged }: Side,
  y: Float64Array,
  cells: Int32Array,
  promise: OnePromise,
): Judgement {
  const [covered, unbounded, promised] = [0, 1, 2].map(() => new Uint8Array(y.length));
  const isPromised = PROMISED[promise];
  for (let i = 0; i < y.length; i++) {
    covered[i] = Number(flagged[i] === y[i]);
    unbounded[i] = Number(Math.abs(cutoffs[cells[i]]) === Infinity);
    promised[i] = Number(isPromised(y[i], flagged[i]));
  }
  return { covered, unbounded, promised };
}

/** A cut-off that promises nothing is measured on the events, and gets no verdict. */
export function judgeRisks(
  { main }: RiskFlags,
  y: Float64Array,
  cells: Int32Array,
  _: Balancing,
  analysis: Analysis,
): Judgement {
  const [promise] = promisesOf(analysis);
  const none = new Uint8Array(main ? 0 : y.length);
  const judgement = main
    ? judgeSide(main, y, cells, promise ?? 'sensitivity')
    : { covered: none, unbounded: none, promised: none };
  return promise ? judgement : { ...judgement, verdicts: 'none' };
}
