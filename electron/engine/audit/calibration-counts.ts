import { balancesClasses } from '#shared/analysis/needs-fit';
import { setupOf } from '#shared/specs/catalogue';
import { groupLabel } from '#shared/wording/cohort';
import { balancedColumns, slotOf } from '../calibration/balancing';
import type { Answered } from './answered';
import type { AuditGroup, Subset } from './groups';

/** The calibration rows behind a group's figures. */
export interface CalibrationCounts {
  /** Those that belong to the group. */
  own: number;
  /** Those that set its finite thresholds, from any group; null when the thresholds count as fixed. */
  behind: number | null;
  /** Some of its rows have the pooled threshold in place of their own. */
  borrowed: boolean;
}

/** A cell with neither calibration rows nor audited rows counts for nothing. */
export function calibrationCounter({ balancing, batch, calibration }: Answered): (subset: Subset) => CalibrationCounts {
  const { sample } = balancing;
  const { auditedInCell } = batch;
  const width = calibration.classes?.length ?? 1;
  const counts = new Int32Array((balancing.stratumOf.length / balancing.slots) * width);
  for (let i = 0; i < sample.cells.length; i++) counts[sample.cells[i] * width + (sample.classes?.[i] ?? 0)]++;
  const everyClass = Array.from({ length: width }, (_, c) => c);

  return ({ cells, classCode }) => {
    const strata = new Set<number>();
    let own = 0;
    let borrowed = false;
    for (const cell of cells) {
      for (const c of classCode === undefined ? everyClass : [classCode]) {
        const count = counts[cell * width + c];
        if (count === 0 && auditedInCell[cell] === 0) continue;
        const slot = slotOf(balancing, cell, c);
        own += count;
        borrowed ||= balancing.borrowed[slot] === 1;
        strata.add(balancing.stratumOf[slot]);
      }
    }
    let behind = 0;
    for (const stratum of strata) {
      const { threshold, members } = balancing.strata[stratum];
      if (threshold < Infinity) behind += members.length;
    }
    if (sample.scores.length === 0 || balancing.isUnranked) return { own, behind: null, borrowed };
    return { own, behind: borrowed ? sample.scores.length : behind, borrowed };
  };
}

/** Whether the balance promises this group its coverage, where the analysis promises any group anything. */
export function isBalancedFor(
  { kind, columns, pairs }: AuditGroup,
  { borrowed }: CalibrationCounts,
  { analysis, balancing }: Answered,
): boolean {
  if (borrowed || (kind === 'class' && !balancesClasses(analysis))) return false;
  if (kind === 'cell' && setupOf(analysis).balance.levelsOnly) return false;
  if (balancing.strictest?.leftOut.some((level) => groupLabel(level.pairs) === groupLabel(pairs))) return false;
  const balanced = balancedColumns(analysis);
  return columns.every((column) => balanced.includes(column));
}
