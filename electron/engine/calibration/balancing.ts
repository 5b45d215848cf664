import { balancesClasses, balancesGroups } from '#shared/analysis/needs-fit';
import type { Analysis, Balance } from '#shared/analysis/schema';
import { MIN_LEVEL_ROWS } from '#shared/specs/balances';
import type { GroupIndex } from '../data/grouping';
import type { Runtime } from '../runtime';
import { thresholdRank } from '../stats/rank';
import { allRows, gather, gatherInts, placesByKey, type Rows } from '../stats/rows';
import { selectInPlace } from '../stats/select';
import { overlappingThresholds } from './overlapping';
import type { Stratum, ThresholdRule } from './stratum';
import { type StrictestChoice, strictestChoice } from './strictest';

/** The calibration sample: each calibration row's score and cell. Thresholds for any α and balance are taken from it. */
export interface Sample {
  scores: Float64Array;
  cells: Int32Array;
  /** Each row's true class, or its outcome in a task whose split is stratified by outcome. */
  classes?: Int32Array;
  /** For Jackknife+ and CV+, the fold whose model did not see each row. */
  folds?: Int32Array;
}

/**
 * Every threshold of a run. A row's threshold is that of `strata[stratumOf[slot]]`, where its slot is its cell or,
 * if classes are balanced, its cell and a candidate class. Balancing by group is Mondrian conformal prediction.
 */
export interface Balancing {
  /** The scores that the thresholds were taken from. */
  sample: Sample;
  /** Slots in each cell: the number of classes if they are balanced, else 1. */
  slots: number;
  stratumOf: Int32Array;
  /** 1 for a slot whose own stratum was too small, and which has the pooled one instead. */
  borrowed: Uint8Array;
  strata: Stratum[];
  /** Under `strictest`, where each cell's stratum holds its own rows and the one threshold that this chose. */
  strictest?: StrictestChoice;
  /** Makes the audit take the thresholds as fixed, and allow for no sampling error in them. */
  isUnranked?: boolean;
}

export function slotOf({ slots }: Pick<Balancing, 'slots'>, cell: number, classCode: number): number {
  return slots > 1 ? cell * slots + classCode : cell;
}

export function stratumAt(balancing: Balancing, cell: number, classCode = 0): Stratum {
  return balancing.strata[balancing.stratumOf[slotOf(balancing, cell, classCode)]];
}

/** Each slot's threshold, for loops over rows. */
export function slotThresholds({ stratumOf, strata }: Balancing): Float64Array {
  return Float64Array.from(stratumOf, (stratum) => strata[stratum].threshold);
}

/** The indices, in `analysis.groups`, of the columns that set thresholds. */
export function balancedColumns(analysis: Analysis): number[] {
  if (!balancesGroups(analysis)) return [];
  return analysis.groups.flatMap(({ column }, place) => (analysis.balanceOn.includes(column) ? [place] : []));
}

/** A pattern is a combination of the balanced columns' levels. Gives the distinct ones, and each cell's index in them. */
export function patternsOf(groups: GroupIndex, columns: number[]): { patterns: number[][]; patternOf: number[] } {
  const patterns: number[][] = [];
  const known = new Map<string, number>();
  const patternOf = groups.cells.map((levels) => {
    const pattern = columns.map((column) => levels[column]);
    if (!known.has(pattern.join())) known.set(pattern.join(), patterns.push(pattern) - 1);
    return known.get(pattern.join()) as number;
  });
  return { patterns, patternOf };
}

type Placed = Pick<Sample, 'cells' | 'classes'>;

function stratumKeys({ cells, classes }: Placed, patternOf: number[], slots: number): Int32Array {
  const keys = gatherInts(patternOf, cells);
  if (classes && slots > 1) for (let i = 0; i < keys.length; i++) keys[i] = keys[i] * slots + classes[i];
  return keys;
}

/** A run balances the same rows several times, for its baselines, and again at each change of α. */
const knownMemberships = new WeakMap<Int32Array, Map<string, Rows[]>>();

/** The places in the sample of each pattern, and of each class within it if there are `slots` for them. */
export function membershipsOf(sample: Placed, patternOf: number[], patternCount: number, slots: number): Rows[] {
  const known = knownMemberships.get(sample.cells) ?? new Map<string, Rows[]>();
  const key = `${slots}/${patternOf.join()}`;
  if (!known.has(key)) known.set(key, placesByKey(stratumKeys(sample, patternOf, slots), patternCount * slots));
  knownMemberships.set(sample.cells, known);
  return known.get(key) as Rows[];
}

/** The conformal rule: the score at the rank that α, and any confidence, ask for. */
function rankRule(scores: Float64Array, { alpha, calibrationConfidence }: Analysis): ThresholdRule {
  const scratch = new Float64Array(scores.length);
  return (members) => {
    const rank = thresholdRank(members.length, alpha, calibrationConfidence);
    if (rank > members.length) return { members, rank, threshold: Infinity };
    return {
      members,
      rank,
      threshold: selectInPlace(gather(scores, members, scratch), rank - 1, 0, members.length - 1),
    };
  };
}

/** Replaces the infinite score of an outcome that has no logarithm. As a threshold it maps back to an infinite end. */
const OFF_THE_SCALE = 1e9;

/** The calibration rows, and what they are grouped by. */
export interface Calibrated {
  sample: Sample;
  groups: GroupIndex;
  classCount: number;
}

type Balancer = (calibrated: Calibrated, analysis: Analysis, rule: ThresholdRule, runtime: Runtime) => Balancing;

/** A threshold for each combination of the balanced columns, and for each class within it if classes are balanced. */
function byPattern(
  { sample, groups, classCount }: Calibrated,
  analysis: Analysis,
  rule: ThresholdRule,
  solve = (memberships: Rows[], _patterns: number[][], _patternOf: number[]): Stratum[] => memberships.map(rule),
): Balancing {
  const slots = balancesClasses(analysis) ? classCount : 1;
  const { patterns, patternOf } = patternsOf(groups, balancedColumns(analysis));
  const strata = solve(membershipsOf(sample, patternOf, patterns.length, slots), patterns, patternOf);
  const stratumOf = new Int32Array(groups.cells.length * slots).map((_, slot) =>
    slotOf({ slots }, patternOf[Math.floor(slot / slots)], slot % slots),
  );
  const mayBorrow = analysis.smallGroups === 'pooled' && analysis.balance !== 'none';
  const borrowed = Uint8Array.from(stratumOf, (own) =>
    Number(mayBorrow && strata[own].threshold === Infinity && !strata[own].isUnattainable),
  );
  if (borrowed.includes(1)) {
    const pooled = strata.push(rule(allRows(sample.scores.length))) - 1;
    borrowed.forEach((borrows, slot) => borrows && (stratumOf[slot] = pooled));
  }
  return { sample, slots, stratumOf, borrowed, strata };
}

const ranked: Balancer = (calibrated, analysis, rule) => byPattern(calibrated, analysis, rule);

const overlapping: Balancer = (calibrated, analysis, rule, runtime) =>
  byPattern(calibrated, analysis, rule, (memberships, patterns, patternOf) => {
    const { sample } = calibrated;
    const finite = sample.scores.map((score) => (score === Infinity ? OFF_THE_SCALE : score));
    const thresholds = overlappingThresholds(
      finite,
      stratumKeys(sample, patternOf, 1),
      patterns,
      analysis.alpha,
      runtime,
    );
    return memberships.map((members, pattern) => ({ members, threshold: thresholds[pattern] }));
  });

const strictest: Balancer = ({ sample, groups }, analysis, rule) => {
  const { length } = groups.cells;
  const membersOfCell = membershipsOf(sample, [...groups.cells.keys()], length, 1);
  const choice = strictestChoice(
    groups,
    balancedColumns(analysis),
    membersOfCell,
    analysis.minLevelRows ?? MIN_LEVEL_ROWS,
    rule,
  );
  const strata = membersOfCell.map((members) => ({ members, threshold: choice.setBy.threshold }));
  return { sample, slots: 1, stratumOf: allRows(length), borrowed: new Uint8Array(length), strata, strictest: choice };
};

const BALANCERS: Record<Balance, Balancer> = {
  none: ranked,
  groups: ranked,
  classes: ranked,
  'groups-and-classes': ranked,
  overlapping,
  strictest,
};

/** Sets every slot's threshold. A task may bring its own `rule` for the threshold of one set of rows. */
export function balance(
  calibrated: Calibrated,
  analysis: Analysis,
  runtime: Runtime,
  rule = rankRule(calibrated.sample.scores, analysis),
): Balancing {
  return BALANCERS[analysis.balance](calibrated, analysis, rule, runtime);
}

/** Whether a slot's rows have no guarantee of their own: it borrows the pooled threshold, or is in a level left out. */
export function lacksGuarantee({ borrowed, strictest }: Balancing): (slot: number) => boolean {
  const leftOut = new Set(strictest?.leftOut.flatMap(({ cells }) => cells));
  return (slot) => borrowed[slot] === 1 || leftOut.has(slot);
}
