import type { Figures, GroupFigures } from '../results/figures';
import type { Summary } from '../results/summary';
import { isBalanced } from './terms';
import { VERDICT_ORDER } from './verdicts';

export const EVERYONE = 'Everyone';

/** A line of the audit table or the forest plot. */
export interface AuditRow extends Omit<GroupFigures, 'kind'> {
  kind: GroupFigures['kind'] | 'overall';
  /** The same rows under one threshold for all, when another balance is in force. */
  pooled?: Figures;
}

/** Everyone, then every audited group. */
export function auditRows({ analysis, overall, groups, pooled }: Summary): AuditRow[] {
  const balanced = isBalanced(analysis);
  const pooledGroups = new Map(pooled.groups.map((group) => [group.label, group]));
  const everyone: AuditRow = {
    ...overall,
    by: {},
    label: EVERYONE,
    kind: 'overall',
    adjustedPValue: overall.pValue,
    guaranteed: analysis.method.kind !== 'as-given',
    pooled: balanced ? pooled.overall : undefined,
  };
  return [
    everyone,
    ...groups.map((group) => ({ ...group, pooled: balanced ? pooledGroups.get(group.label) : undefined })),
  ];
}

/** A class alone, not within a level. */
export function isWholeClass(row: Pick<AuditRow, 'kind' | 'by'>): boolean {
  return row.kind === 'class' && Object.keys(row.by).length === 1;
}

/** For sorting: the graver verdict first, then the lower coverage. */
export function weakestFirst(a: Figures, b: Figures): number {
  return VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict) || (a.coverage ?? 1) - (b.coverage ?? 1);
}

/** At most `most` rows, in their order: everyone and the weakest are kept. */
export function weakestRows(rows: AuditRow[], most: number): AuditRow[] {
  if (rows.length <= most) return rows;
  const first = (row: AuditRow): number => (row.kind === 'overall' ? 0 : 1);
  const kept = new Set(rows.toSorted((a, b) => first(a) - first(b) || weakestFirst(a, b)).slice(0, most));
  return rows.filter((row) => kept.has(row));
}
