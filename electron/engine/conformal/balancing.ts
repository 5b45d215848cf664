import { balancesClasses, balancesGroups } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { selectInPlace } from '../maths/select';
import type { Runtime } from '../runtime';
import type { GroupIndex } from '../table/grouping';
import { allRows, placesByKey, type Rows } from '../table/rows';
import { overlappingThresholds } from './overlapping';
import { thresholdRank } from './rank';

/** What calibration keeps of its rows. It knows no model, no α and no balance. */
export interface Sample {
  scores: Float64Array;
  cells: Int32Array;
  /** True classes, in classification. */
  classes?: Int32Array;
  /** For Jackknife+ and CV+, the member that did not see each row. */
  folds?: Int32Array;
}

/** The calibration rows that share one threshold. */
export interface Stratum {
  /** Places in the sample. */
  members: Rows;
  /** Absent under overlapping balance, whose thresholds are not order statistics. */
  rank?: number;
  /** +∞ when the members are too few. */
  threshold: number;
}

/** The one mechanism of balance: which stratum answers for each slot, a slot being a cell and a candidate class. */
export interface Balancing {
  /** Slots in each cell: the number of classes if they are balanced, else 1. */
  slots: number;
  stratumOf: Int32Array;
  /** 1 for a slot whose own stratum was too small, and which has the pooled one instead. */
  borrowed: Uint8Array;
  strata: Stratum[];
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

/** The places, among the group columns, of those that set thresholds. */
export function balancedColumns(analysis: Analysis): number[] {
  if (!balancesGroups(analysis)) return [];
  return analysis.groups.flatMap(({ column }, place) => (analysis.balanceOn.includes(column) ? [place] : []));
}

/** The distinct combinations of the balanced columns' levels, and each cell's. */
export function patternsOf(groups: GroupIndex, analysis: Analysis): { patterns: number[][]; patternOf: number[] } {
  const columns = balancedColumns(analysis);
  const patterns: number[][] = [];
  const known = new Map<string, number>();
  const patternOf = groups.cells.map((levels) => {
    const pattern = columns.map((column) => levels[column]);
    if (!known.has(pattern.join())) known.set(pattern.join(), patterns.push(pattern) - 1);
    return known.get(pattern.join()) as number;
  });
  return { patterns, patternOf };
}

function ranked(members: Rows, scores: Float64Array, { alpha, calibrationConfidence }: Analysis): Stratum {
  const rank = thresholdRank(members.length, alpha, calibrationConfidence);
  if (rank > members.length) return { members, rank, threshold: Infinity };
  const own = new Float64Array(members.length);
  for (let i = 0; i < own.length; i++) own[i] = scores[members[i]];
  return { members, rank, threshold: selectInPlace(own, rank - 1) };
}

/** Stands for the infinite score of an outcome that a log scale has no place for; it maps back to an infinite end. */
const OFF_THE_SCALE = 1e9;

export function balance(
  sample: Sample,
  groups: GroupIndex,
  classCount: number,
  analysis: Analysis,
  runtime: Runtime,
): Balancing {
  const { scores, cells, classes } = sample;
  const slots = balancesClasses(analysis) ? classCount : 1;
  const { patterns, patternOf } = patternsOf(groups, analysis);
  const keys = new Int32Array(scores.length);
  for (let i = 0; i < keys.length; i++) keys[i] = slotOf({ slots }, patternOf[cells[i]], classes ? classes[i] : 0);
  const memberships = placesByKey(keys, patterns.length * slots);

  let strata: Stratum[];
  if (analysis.balance === 'overlapping') {
    const least = analysis.task === 'regression' && analysis.method.kind === 'split' ? 0 : -Infinity;
    const finite = scores.map((score) => (score === Infinity ? OFF_THE_SCALE : score));
    const thresholds = overlappingThresholds(finite, keys, patterns, analysis.alpha, runtime);
    strata = memberships.map((members, pattern) => ({ members, threshold: Math.max(least, thresholds[pattern]) }));
  } else {
    strata = memberships.map((members) => ranked(members, scores, analysis));
  }

  const stratumOf = new Int32Array(groups.cells.length * slots).map((_, slot) =>
    slotOf({ slots }, patternOf[Math.floor(slot / slots)], slot % slots),
  );
  const mayBorrow = analysis.smallGroups === 'pooled' && analysis.balance !== 'none';
  const borrowed = Uint8Array.from(stratumOf, (own) => Number(mayBorrow && strata[own].threshold === Infinity));
  if (borrowed.includes(1)) {
    const pooled = strata.push(ranked(allRows(scores.length), scores, analysis)) - 1;
    borrowed.forEach((borrows, slot) => borrows && (stratumOf[slot] = pooled));
  }
  return { slots, stratumOf, borrowed, strata };
}
