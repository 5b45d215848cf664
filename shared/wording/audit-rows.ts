import { countOf, formatCount } from '../format';
import type { Figures, GroupFigures } from '../results/figures';
import type { Summary } from '../results/summary';
import { isBalanced } from './terms';
import { fallsShort, VERDICT_ORDER } from './verdicts';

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

/** A level or a class alone, as against a combination. */
export function isBroad(row: Pick<AuditRow, 'kind' | 'by'>): boolean {
  return row.kind === 'level' || isWholeClass(row);
}

function importance(row: AuditRow): number {
  if (row.kind === 'overall') return 4;
  return (fallsShort(row.verdict) ? 2 : 0) + (isBroad(row) ? 1 : 0);
}

/** At most `most` rows, in their order. Everyone is kept, then whatever falls short, then the broad groups. */
export function mainRows(rows: AuditRow[], most: number): AuditRow[] {
  if (rows.length <= most) return rows;
  const kept = new Set(rows.toSorted((a, b) => importance(b) - importance(a) || weakestFirst(a, b)).slice(0, most));
  return rows.filter((row) => kept.has(row));
}

/** Without the combinations that add nothing: those that were not shown to fall short, pooled or balanced. */
export function tellingRows(rows: AuditRow[]): AuditRow[] {
  return rows.filter(
    (row) =>
      row.kind === 'overall' || isBroad(row) || [row, row.pooled ?? row].some(({ verdict }) => fallsShort(verdict)),
  );
}

/** Says that some rows were left out, if they were. */
export function omissionNote(shown: AuditRow[], all: AuditRow[]): string | undefined {
  if (shown.length === all.length) return undefined;
  const groups = (rows: AuditRow[]): number => rows.filter(({ kind }) => kind !== 'overall').length;
  const short = (rows: AuditRow[]): number => rows.filter(({ verdict }) => fallsShort(verdict)).length;
  const rest =
    short(all) > short(shown)
      ? `${formatCount(short(all) - short(shown))} more fall short`
      : 'none of the others was shown to fall short';
  return `${formatCount(groups(shown))} of ${countOf(groups(all), 'group')} are shown; ${rest}.`;
}
