import { balancesClasses } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { balancedColumns, slotOf, type Balancing, type Sample } from '../calibration/balancing';
import type { AuditGroup, Subset } from './groups';

/** The calibration rows behind a group's figures. */
export interface Backing {
  /** Its own. */
  own: number;
  /** The distinct ones behind its finite thresholds; null when nothing was calibrated. */
  behind: number | null;
  /** Some of its rows have the pooled threshold in place of their own. */
  borrowed: boolean;
}

/** A cell with neither calibration rows nor audited rows backs nothing. */
export function backingReader(
  sample: Sample,
  balancing: Balancing,
  classCount: number,
  auditedInCell: Int32Array,
  analysis: Analysis,
): (subset: Subset) => Backing {
  const width = Math.max(1, classCount);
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
    if (analysis.method.kind === 'as-given') return { own, behind: null, borrowed };
    return { own, behind: borrowed ? sample.scores.length : behind, borrowed };
  };
}

/** Whether the method and the balance promise this group its coverage. */
export function isGuaranteed({ kind, columns }: AuditGroup, { borrowed }: Backing, analysis: Analysis): boolean {
  const { method, split, balance, surrogate } = analysis;
  const namedFolds = method.kind === 'cv+' && method.foldColumn !== undefined && !surrogate;
  if (borrowed || namedFolds || split.kind === 'ordered' || method.control === 'fdr') return false;
  if (kind === 'class' && !balancesClasses(analysis)) return false;
  if (kind === 'cell' && balance === 'overlapping') return false;
  const balanced = balancedColumns(analysis);
  return columns.every((column) => balanced.includes(column));
}
